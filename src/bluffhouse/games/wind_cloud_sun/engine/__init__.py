"""The rules of Wind Cloud Sun."""
