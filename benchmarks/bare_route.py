"""The yardstick for the service: a FastAPI route that does one durable insert."""

import argparse
from typing import Any

import uvicorn
from fastapi import FastAPI
from sqlalchemy import Column, MetaData, Table, Text, insert

from doublecross.service.storage.database import Database

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, required=True)
parser.add_argument("--database", required=True)
arguments = parser.parse_args()

database = Database(arguments.database)
database.migrate()
rows = Table("bare", MetaData(), Column("body", Text))
rows.create(database.engine)
app = FastAPI()


@app.post("/api/games/{game_id}/moves")
def add(game_id: str, body: dict[str, Any]) -> dict[str, str]:
    with database.write() as connection:
        connection.execute(insert(rows), {"body": str(body)})
    return {"id": game_id}


@app.get("/api/health")
def health() -> None:
    pass


uvicorn.run(app, port=arguments.port, access_log=False)
