"""How an exercise is declared and marked. It holds no exercise, so the sandbox may have it."""
