"""A typed game server: uvicorn typed_server:app --app-dir examples, and then open /docs"""

import secrets

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel

import pickomino as pk
from pickomino import wire

app = FastAPI(title="Pickomino")
games: dict[str, pk.Game] = {}  # They hold their seeds, so they stay here.


class Setup(BaseModel):
    names: list[str]
    rules: pk.Rules = pk.Rules()


class Move(BaseModel):
    ply: int  # Enough to spot a stale move, since this server has no take-backs.
    action: pk.Action


@app.post("/games")
async def open_game(setup: Setup) -> str:
    pk.check_names(setup.names)
    games[key := secrets.token_urlsafe()] = pk.new_game(setup.names, rules=setup.rules)
    return key


@app.get("/games/{key}")
async def look(key: str, since: int | None = None, language: str = "en") -> wire.View:
    if key not in games:
        raise HTTPException(404, "there is no such game")
    return wire.view(games[key], since=since, language=language)


@app.post("/games/{key}/moves")
async def play(key: str, move: Move, language: str = "en") -> wire.View:
    if move.ply != (await look(key))["ply"]:
        raise HTTPException(409, "the game has moved on")
    games[key] = games[key].apply(move.action)
    return await look(key, language=language)


@app.exception_handler(pk.PickominoError)
async def refuse(request: Request, error: pk.PickominoError) -> JSONResponse:
    return JSONResponse({"detail": str(error), "reason": getattr(error, "reason", None)}, 422)
