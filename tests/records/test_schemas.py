import json

import pytest
import write_schemas

from pickomino.records._versions import LATEST_VERSION


@pytest.mark.parametrize("version", range(1, LATEST_VERSION + 1))
def test_the_published_schemas_follow_from_the_declared_options(version):
    for file, schema in write_schemas.schemas(version).items():
        assert json.loads((write_schemas.FOLDER / file).read_bytes()) == schema, "run make schemas"
