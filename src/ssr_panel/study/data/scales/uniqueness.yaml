question: How new and different is this product from others you know?
topic: view of how new and different it is
labels: [Not at all different, Slightly different, Somewhat different, Very different, Extremely different]
anchors:
  - - It's not unique at all.
    - It's not very unique.
    - It's somewhat unique.
    - It's quite unique.
    - It's extremely unique, truly one of a kind.
  - - There's nothing distinctive about it at all.
    - There isn't much that's distinctive about it.
    - There's something a little distinctive about it.
    - It's distinctive and new to me.
    - It's wonderfully distinctive, truly revolutionary.
  - - I think it's a boring copy with nothing new.
    - I think it's fairly ordinary.
    - I think it has a small new twist.
    - I think it's a fresh idea.
    - I think it's a brilliantly original idea.
  - - I see no innovation here whatsoever.
    - I see little innovation here.
    - I see some innovation here.
    - I find it innovative.
    - I find it groundbreaking and highly innovative.
  - - Nothing special, I've seen it all before.
    - It doesn't really stand out, I've seen similar things.
    - Some of it is familiar to me and some of it is new.
    - It stands out to me as a novel concept.
    - Wow, what an inventive and exciting new concept.
  - - To me it's completely unoriginal.
    - To me it's not that creative.
    - To me it's moderately creative.
    - To me it's clever and creative.
    - To me it's amazingly creative.
