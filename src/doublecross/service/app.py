"""The application, and the server that runs it."""

import socket
from contextlib import suppress
from http import HTTPStatus

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException

from doublecross import __version__
from doublecross.service.analysis.routes import router as analysis_router
from doublecross.service.context import Service
from doublecross.service.limits import BodyLimit
from doublecross.service.models import Problem
from doublecross.service.page import add_page
from doublecross.service.problems import ProblemError, problem_response
from doublecross.service.routes import router


async def _as_problem(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        # The values are left out: one of them may be a secret.
        faults = [f"{'.'.join(map(str, e['loc']))[:80]}: {e['msg']}" for e in error.errors()[:5]]
        error = ProblemError("invalid_request", "; ".join(faults))
    if isinstance(error, ProblemError):
        return error.response()
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        return problem_response(error.status_code, code, error.detail, dict(error.headers or {}))
    return problem_response(500, "internal_error", "the server's log has the cause", {})


def create_app(service: Service) -> FastAPI:
    # FastAPI's documentation pages load scripts from other sites.
    app = FastAPI(
        title="doublecross",
        version=__version__,
        lifespan=service.running,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.include_router(router)
    app.include_router(analysis_router)
    add_page(app)
    for kind in (ProblemError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _as_problem)
    app.add_middleware(BodyLimit)
    if service.settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=service.settings.cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "Idempotency-Key", "Last-Event-ID"],
            expose_headers=["Location", "Retry-After"],
        )
    components = app.openapi()["components"]
    components["schemas"]["Problem"] = Problem.model_json_schema()
    components["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    return app


def run(service: Service, host: str, port: int, trusted_proxies: list[str]) -> None:
    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            service.hub.close()  # Otherwise it would wait for every stream's game to end.
            await super().shutdown(sockets)

    config = uvicorn.Config(
        create_app(service),
        host=host,
        port=port,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies,
        access_log=False,
        timeout_graceful_shutdown=10,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run()
