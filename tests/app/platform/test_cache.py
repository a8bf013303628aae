from app.platform.cache import MemoryBudget

KB = 1000


def held(cache, keys):
    return [key for key in keys if cache.find(key)]


def test_what_was_used_longest_ago_goes_from_whichever_cache_has_it():
    budget = MemoryBudget(350 * KB)
    one, other = budget.cache(len, share=1), budget.cache(len, share=1)
    one.keep("a", bytes(100 * KB))
    other.keep("b", bytes(100 * KB))
    one.keep("c", bytes(100 * KB))
    one.find("a")
    one.keep("d", bytes(100 * KB))
    assert (held(one, "acd"), held(other, "b")) == (["a", "c", "d"], [])
    assert 300 * KB < budget.used_bytes <= 350 * KB


def test_a_cache_takes_no_more_than_its_share_but_may_hold_one_larger_value():
    cache = MemoryBudget(1000 * KB).cache(len, share=0.25)
    for key in "abc":
        cache.keep(key, bytes(100 * KB))
    assert held(cache, "abc") == ["b", "c"]
    cache.keep("large", bytes(600 * KB))
    cache.keep("too large", bytes(2000 * KB))
    assert held(cache, ["b", "c", "large", "too large"]) == ["large"]


def test_what_scores_need_outlasts_any_amount_of_newer_reading():
    budget = MemoryBudget(350 * KB)
    states, replies = budget.cache(len, share=1, evict_last=True), budget.cache(len, share=1)
    states.keep("live", bytes(200 * KB))
    for key in range(10):
        replies.keep(key, bytes(100 * KB))
    assert (held(states, ["live"]), held(replies, range(10))) == (["live"], [9])


def test_replacing_and_discarding_give_the_bytes_back():
    budget = MemoryBudget(1000 * KB)
    cache = budget.cache(len, share=1)
    cache.keep("a", bytes(100 * KB))
    assert cache.get("a", bytes) == bytes(100 * KB)
    cache.keep("a", bytes(10 * KB))
    assert budget.used_bytes < 11 * KB
    cache.discard("a")
    assert budget.used_bytes == 0
