"""What a process counts as it works. docs/reference/operations.md lists every metric."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

SCORE_TO_PUBLISH = Histogram(
    "cutline_score_to_publish_seconds",
    "From receiving a write to holding a snapshot with it; one sample a commit",
    buckets=_SECONDS,
)
FORECAST = Histogram("cutline_forecast_seconds", "Of forecasts made here", buckets=_SECONDS)
FORECAST_FAILURES = Counter("cutline_forecast_failures", "Each is tried again")
WRITES = Counter("cutline_writes", "Entries that this process has logged")
REQUESTS = Counter("cutline_requests", "Requests and subscriptions, health probes aside")
ERRORS = Counter("cutline_errors", "Requests answered with an error", ["status"])
WORKERS = Gauge("cutline_workers", "Live workers that this server sees")
