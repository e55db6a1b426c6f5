question: How satisfied are you with this?
topic: satisfaction
labels: [Very dissatisfied, Dissatisfied, Neither, Satisfied, Very satisfied]
anchors:
  - - I'm very dissatisfied with it.
    - I'm somewhat dissatisfied with it.
    - I'm neither satisfied nor dissatisfied with it.
    - I'm satisfied with it.
    - I'm extremely satisfied with it.
  - - It was terrible.
    - It was not very good.
    - It was okay.
    - It was good.
    - It was excellent.
  - - I'm angry about how bad it was.
    - I was a bit disappointed.
    - I have mixed feelings about it.
    - I was pleased with it.
    - I was absolutely delighted with it.
  - - It was far worse than I expected.
    - It fell short of what I expected.
    - It was about what I expected, nothing special.
    - It did well and met my expectations.
    - It was far better than I could have hoped.
  - - Never again, it was a complete waste.
    - It had too many problems for me.
    - Some things were fine and some were not.
    - It was mostly great, with a minor flaw.
    - Everything was perfect, and I loved it.
  - - I would warn everyone to stay away.
    - I wouldn't choose it again.
    - I might choose it again, but I'm not sure.
    - I would be happy to choose it again.
    - I highly recommend it to everyone.
