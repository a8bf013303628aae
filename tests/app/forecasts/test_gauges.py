from tests.serving import metric, next_snapshot, score


def test_metrics_follow_a_score_to_its_subscriber(api):
    counted = ("writes_total", "forecast_seconds_count", "score_to_publish_seconds_count")
    with api.subscribe() as subscription:
        next_snapshot(subscription)
        before = [metric(api.client, name) for name in counted]
        api.post(scores=[score()])
        next_snapshot(subscription)
        assert [metric(api.client, name) - 1 for name in counted] == before
        assert metric(api.client, "subscribers", tournament=api.id) == 1
    assert metric(api.client, "lag_writes", tournament=api.id) == 0
    assert 0 <= metric(api.client, "feed_age_seconds", tournament=api.id) < 30
    api.client.get("/nowhere")
    assert metric(api.client, "errors_total", status="404") >= 1
