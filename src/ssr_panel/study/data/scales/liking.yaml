question: How much do you think you would like this product?
topic: liking of it
labels: [Dislike a lot, Dislike, Neither, Like, Like a lot]
anchors:
  - - I hate it.
    - I don't really like it.
    - I neither like nor dislike it.
    - I like it.
    - I absolutely love it.
  - - I would strongly dislike this.
    - I would somewhat dislike this.
    - I would feel neutral about this.
    - I would quite like this.
    - I would like this very much.
  - - This sounds awful to me.
    - This doesn't sound very good to me.
    - This sounds okay to me.
    - This sounds good to me.
    - This sounds wonderful to me.
  - - I can't stand this kind of thing.
    - I'm not much of a fan of this.
    - I could take it or leave it.
    - I'm a fan of this.
    - I'm a huge fan of this.
  - - I wouldn't enjoy this at all.
    - I probably wouldn't enjoy this much.
    - I might enjoy this a little.
    - I would probably enjoy this.
    - I would really enjoy this a lot.
  - - It's one of the worst I can think of.
    - It's worse than most, and not for me.
    - It's about average for me.
    - It's nicer than most, and it suits me.
    - It's one of my very favorites.
