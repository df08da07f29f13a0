"""The application, and the server that runs it."""

import asyncio
import mimetypes
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from doublecross import __version__
from doublecross.service.http import analysis_routes, game_routes, lesson_routes, puzzle_routes
from doublecross.service.http.middleware import answer_head, limit_bodies
from doublecross.service.http.monitoring.exchanges import Observer, observed
from doublecross.service.http.monitoring.logs import LOG_CONFIG, log_exchange
from doublecross.service.http.problems import Problem, answer_errors_as_problems
from doublecross.service.http.rooms import routes as room_routes
from doublecross.service.page import add_page
from doublecross.service.running import Service

# Python takes these from Windows' registry, where any program may have made them text/plain.
_PAGE_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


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
    app.include_router(game_routes.router)
    app.include_router(room_routes.router)
    app.include_router(analysis_routes.router)
    app.include_router(puzzle_routes.router)
    app.include_router(lesson_routes.router)
    for suffix, media_type in _PAGE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    add_page(app)
    answer_errors_as_problems(app)
    app.add_middleware(limit_bodies)
    app.add_middleware(answer_head)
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


def monitored_app(service: Service, access_log: bool, with_metrics: bool) -> ASGIApp:
    app = create_app(service)
    observers: list[Observer] = [log_exchange] if access_log else []
    if with_metrics:
        from doublecross.service.http.monitoring.metrics import Metrics

        metrics = Metrics(service)
        app.add_api_route("/metrics", metrics.answer, include_in_schema=False)
        observers.append(metrics.count)
    # As one of the app's own middleware, this would not see the answer to an unexpected error.
    return observed(app, observers)


def run(service: Service, app: ASGIApp, host: str, port: int, trusted_proxies: list[str]) -> None:
    grace_seconds = service.store.database.wait_seconds + 1

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            service.stop()
            asyncio.get_running_loop().call_later(grace_seconds, self.hang_up)
            await super().shutdown(sockets)

        def hang_up(self) -> None:
            """Drop stalled clients. Left to uvicorn, each would be cancelled with a traceback."""
            for connection in list(self.server_state.connections):
                connection.transport.abort()

    config = uvicorn.Config(
        app,
        host=host,
        port=port,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies,
        log_config=LOG_CONFIG,
        # uvicorn would log whole URLs, both in its access log and for a refused WebSocket.
        access_log=False,
        ws="none",
        timeout_graceful_shutdown=int(grace_seconds) + 4,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run()
