"""What routes take from a request. These are plain functions because FastAPI's dependencies cost
more than a move does."""

from fastapi import Request

from doublecross.service.rate_limits import client_key
from doublecross.service.running import Service


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def client_of(request: Request) -> str:
    return client_key(request.client.host if request.client else "")
