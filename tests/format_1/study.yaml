context: In a shop.
concepts:
  - name: Good
    text: A good thing for {price}.
    prices: [$1, $2]
  - name: Bad
    text: A bad thing.
    image: slide.png
benchmark: Bad
panel: {size: 2, audience: cooks}
model: openai:gpt-6-luna
