question: How believable is what this product claims?
topic: view of how believable it is
labels: [Not at all believable, Not very believable, Somewhat believable, Very believable, Completely believable]
anchors:
  - - I don't believe it at all.
    - I find it hard to believe.
    - I half believe it.
    - I mostly believe it.
    - I believe it completely.
  - - I think these claims are lies.
    - I doubt these claims.
    - I'm not sure about these claims.
    - I think these claims are probably true.
    - I'm certain that these claims are true.
  - - There's no way it does what it says.
    - I don't think it does what it says.
    - Maybe it does what it says, maybe not.
    - I expect it does what it says.
    - I'm fully confident it does what it says.
  - - It sounds like a total scam to me.
    - It sounds exaggerated to me.
    - It sounds possible, but I'd want proof.
    - It sounds plausible to me.
    - It sounds entirely credible to me.
  - - I don't trust a word of it.
    - I'm rather skeptical of it.
    - I trust some of it.
    - I trust most of it.
    - I trust it one hundred percent.
  - - I find it absurd and impossible.
    - I find it unconvincing.
    - I find it partly convincing.
    - I find it reasonably convincing.
    - I find it totally convincing.
