question: How relevant is this product to you and your needs?
topic: view of how relevant it is to you
labels: [Not at all relevant, Not very relevant, Somewhat relevant, Very relevant, Extremely relevant]
anchors:
  - - It's completely irrelevant to me.
    - It's not very relevant to me.
    - It's somewhat relevant to me.
    - It's quite relevant to me.
    - It's extremely relevant to me, a perfect fit.
  - - I have no use for this at all.
    - I would hardly ever use this.
    - I might use this now and then.
    - I would use this fairly often.
    - I would definitely use this all the time.
  - - This has nothing to do with my life.
    - This doesn't really fit my life.
    - This partly fits my life.
    - This fits my life well.
    - This fits my life perfectly, I love it.
  - - I absolutely don't need this.
    - I probably don't need this.
    - I'm not sure whether I need this.
    - I could use something like this.
    - This is exactly what I need.
  - - It's useless for someone like me.
    - It isn't much help to someone like me.
    - It could be of some help to me.
    - It would be helpful to me.
    - It would be incredibly helpful to me.
  - - This is not for me in any way.
    - This is not really for me, more for other people.
    - Parts of this might suit me.
    - This suits me nicely.
    - This suits me perfectly, it is ideal for me.
