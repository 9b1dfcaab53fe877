"""What the core gives out: its messages, its speech and its pairing codes."""
