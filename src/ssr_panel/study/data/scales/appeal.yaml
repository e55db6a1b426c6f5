question: How appealing is this product to you?
topic: view of how appealing it is
labels: [Not at all appealing, Not very appealing, Somewhat appealing, Very appealing, Extremely appealing]
anchors:
  - - It doesn't appeal to me at all.
    - It's not very appealing to me.
    - It's somewhat appealing to me.
    - It's quite appealing to me.
    - It's extremely appealing, I love it.
  - - I find the idea repulsive.
    - I find the idea rather dull.
    - I find the idea okay.
    - I find the idea attractive.
    - I find the idea absolutely fantastic.
  - - This really puts me off.
    - This doesn't do much for me.
    - I have mixed feelings about this.
    - I like the sound of this.
    - I love the sound of this.
  - - I have no interest in this whatsoever.
    - I have little interest in this.
    - I'm mildly curious about this.
    - I'm interested in this.
    - I'm really excited about this.
  - - Ugh, that sounds awful.
    - Meh, that doesn't sound great.
    - That sounds alright, I guess.
    - That sounds pretty good.
    - Wow, that sounds amazing.
  - - Nothing about it attracts me.
    - Not much about it attracts me.
    - A few things about it attract me.
    - I like most things about it.
    - I love everything about it.
