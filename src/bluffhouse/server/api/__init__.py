"""The HTTP and WebSocket API, as docs/bot-authors/api.md describes it."""
