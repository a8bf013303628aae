"""An event as the requests that would have reported it."""
