"""The real Stable-Baselines3 and sb3-contrib. They need PyTorch, so `make test-sb3` runs these."""

import re

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.wrappers import RecordVideo
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from pickomino.envs.gymnasium import ENV_ID_V1

from helpers import ROOT

pytestmark = pytest.mark.filterwarnings("default")
torch.set_num_threads(1)


def test_its_own_checker():
    check_env(gymnasium.make(ENV_ID_V1))


def test_maskable_ppo_opens_the_id_and_plays_legally():
    model = MaskablePPO("MlpPolicy", ENV_ID_V1, n_steps=128, seed=0).learn(256)
    env = make_vec_env(ENV_ID_V1, 2, env_kwargs={"strict": True})
    returns, _ = evaluate_policy(model, env, 2, return_episode_rewards=True)
    assert set(returns) <= {-1, 1}
    assert env.render().ndim == 3


def test_workers_find_the_id_by_its_module():
    env = make_vec_env(f"pickomino.envs.gymnasium:{ENV_ID_V1}", 2, vec_env_cls=SubprocVecEnv)
    assert MaskablePPO("MlpPolicy", env, n_steps=64).learn(128).num_timesteps == 128
    env.close()


def test_ppo_without_masks_finishes_games_and_learns_what_is_legal():
    env, illegal = make_vec_env(ENV_ID_V1, 8, seed=0), []

    def note(variables, _):
        illegal.extend(info["illegal_action"] for info in variables["infos"])
        return True

    model = PPO("MlpPolicy", env, n_steps=64, batch_size=256, gamma=0.5, learning_rate=3e-3, seed=0)
    model.learn(70_000, note)
    assert np.mean(illegal[-2000:]) < 0.5 < 0.9 < np.mean(illegal[:2000])
    assert len(model.ep_info_buffer) > 20
    assert min(episode["r"] for episode in model.ep_info_buffer) > -10


def test_a_video(tmp_path):
    env = RecordVideo(gymnasium.make(ENV_ID_V1, render_mode="rgb_array"), tmp_path / "videos")
    env.reset(seed=0)
    for _ in range(30):
        env.step(env.action_space.sample())
    env.close()
    (video,) = (tmp_path / "videos").iterdir()
    assert video.stat().st_size > 10_000


def test_the_manuals_program_learns_to_match_greedy(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "gymnasium.md").read_text("utf-8")
    (program,) = re.findall(r"```python\n(.*?MaskablePPO.*?)```", page, re.DOTALL)
    exec(program, {})
    assert (tmp_path / "agent.zip").exists()
    assert int(re.search(r"wins (\d+)%", capsys.readouterr().out)[1]) >= 45
