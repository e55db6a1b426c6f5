question: How relevant is this product to you?
topic: need for it
labels: [Not at all relevant, Not very relevant, Somewhat relevant, Relevant, Extremely relevant]
anchors:
  - - This is completely irrelevant to me.
    - This is not very relevant to me.
    - This is somewhat relevant to me.
    - This is quite relevant to me.
    - This is extremely relevant to me.
  - - I have no need for this at all.
    - I don't have much need for this.
    - I might need this now and then.
    - I have a real need for this.
    - This is exactly what I need.
  - - This has no place in my life.
    - This wouldn't really fit my life.
    - This could fit some parts of my life.
    - This would fit my life well.
    - This would fit my life perfectly.
  - - This would be useless to me.
    - I would rarely find a use for this.
    - I would sometimes find a use for this.
    - I would often find this useful.
    - I would depend on this every day.
  - - This is definitely not meant for someone like me.
    - This is mostly for other people.
    - This may or may not be for someone like me.
    - This seems meant for people like me.
    - It's as if this was made just for me.
  - - It solves a problem that I never have.
    - It solves a problem that hardly bothers me.
    - It would help me a little.
    - It would help with a problem that I do have.
    - It would solve one of my biggest problems.
