question: How much do you agree or disagree with this?
topic: agreement with it
labels: [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
anchors:
  - - I strongly disagree.
    - I disagree.
    - I neither agree nor disagree.
    - I agree.
    - I strongly agree.
  - - I think that's completely wrong.
    - I think that's mostly wrong.
    - I'm not sure if that's right or wrong.
    - I think that's mostly right.
    - I think that's absolutely right.
  - - No, not at all, I totally reject that.
    - No, I don't think so.
    - Maybe, maybe not, I can't decide.
    - Yes, I think so.
    - Yes, definitely, one hundred percent.
  - - That's not true for me in any way.
    - That's not really true for me.
    - That's about half true for me.
    - That's true for me.
    - That's perfectly true for me, exactly.
  - - I'm totally against that view.
    - I don't share that view.
    - I'm neutral on that view.
    - I share that view.
    - I wholeheartedly support that view.
  - - To me that's utter nonsense.
    - To me that makes little sense.
    - I can see both sides of that.
    - To me that makes good sense.
    - To me that's spot on, so very true.
