"""What the user asks: concepts, questions, scales and panel."""
