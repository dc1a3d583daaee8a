"""The notebooks as their authors keep them: what each cell is for, and syncing."""
