def test_an_unknown_path_is_a_json_error(client):
    response = client.get("/v2/health")
    assert (response.status_code, response.json["error"]["code"]) == (404, "not_found")


def test_a_wrong_method_is_a_json_error_with_the_right_ones(client):
    response = client.get("/v1/analyze")
    assert (response.status_code, response.json["error"]["code"]) == (405, "method_not_allowed")
    assert "POST" in response.allow


def test_the_size_limit_holds_without_waitress(client):
    response = client.post("/v1/analyze", data=b" " * (16 * 2**20 + 1))
    assert (response.status_code, response.json["error"]["code"]) == (413, "request_too_large")


def test_a_crash_is_logged_without_the_review(client, detector, monkeypatch, caplog):
    def crash(self, reviews, product=None, locale=None):
        raise KeyError(reviews[0].text)

    monkeypatch.setattr(type(detector), "analyze", crash)
    response = client.post("/v1/analyze", json={"reviews": [{"text": "private words"}]})
    assert (response.status_code, response.json["error"]["code"]) == (500, "internal_error")
    assert "KeyError" in caplog.text
    assert "private words" not in caplog.text + response.text
