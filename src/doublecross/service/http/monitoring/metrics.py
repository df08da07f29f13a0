"""`GET /metrics`: what this process has done and is doing, in Prometheus' text format."""

from collections.abc import Iterator

from fastapi import Request, Response
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest

from doublecross.service.http.monitoring.exchanges import Exchange
from doublecross.service.running import Service


class Metrics:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "doublecross_http_requests",
            "Requests that have been answered.",
            ["method", "route", "status"],
            registry=self._registry,
        )
        self._seconds = Histogram(
            "doublecross_http_response_seconds",
            "The time from a request until its answer began.",
            ["route"],
            registry=self._registry,
        )
        ProcessCollector(registry=self._registry)
        self._registry.register(self)

    def count(self, exchange: Exchange) -> None:
        self._requests.labels(exchange.method, exchange.route, exchange.status).inc()
        self._seconds.labels(exchange.route).observe(exchange.seconds)

    async def answer(self, _: Request) -> Response:
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_LATEST)

    def collect(self) -> Iterator[Metric]:
        """The registry calls this at each request, for the figures that the service keeps."""
        service = self._service
        yield GaugeMetricFamily(
            "doublecross_event_streams", "Open event streams.", service.stream_limiter.count
        )
        jobs = GaugeMetricFamily(
            "doublecross_jobs", "Jobs for worker processes.", labels=["pool", "state"]
        )
        for name, pool in service.pools.items():
            jobs.add_metric([name, "running"], pool.running)
            jobs.add_metric([name, "waiting"], pool.waiting)
        yield jobs
        yield CounterMetricFamily(
            "doublecross_searches_shortened",
            "Searches that had less time than was asked for, because others were waiting.",
            service.analysis_pool.shortened,
        )
        yield CounterMetricFamily(
            "doublecross_reviews_reused",
            "Reviews that were answered from a kept result or another request's search.",
            service.reviews.reused,
        )
