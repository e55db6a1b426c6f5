question: How relevant is this result to the query?
topic: view of how relevant it is
labels: [Irrelevant, Slightly relevant, Partly relevant, Relevant, Perfectly relevant]
anchors:
  - - I find this result completely irrelevant to the query.
    - I find this result only slightly relevant to the query.
    - I find this result partly relevant to the query.
    - I find this result mostly relevant to the query.
    - I find this result highly relevant to the query.
  - - This has nothing to do with what I searched for.
    - This is only loosely related to what I searched for.
    - This is related, but not quite what I searched for.
    - This is close to what I searched for.
    - This is exactly what I searched for.
  - - It doesn't answer my question at all.
    - It barely touches on my question.
    - It answers part of my question.
    - It answers my question fairly well.
    - It answers my question directly and completely.
  - - This result is useless to me.
    - This result isn't much help to me.
    - This result is of some help to me.
    - This result is helpful to me.
    - This result is extremely helpful, just what I need.
  - - I'd say it's not relevant, it's about a different topic.
    - I'd say it's not very relevant, it misses the point.
    - I'd say it's somewhat relevant, but it lacks detail.
    - I'd say it's relevant, it covers the main point.
    - I'd say it's very relevant, it gives the precise information.
  - - I see no match with the query whatsoever.
    - I see a poor match with the query.
    - I see a partial match with the query.
    - I see a good match with the query.
    - I see a perfect match with the query.
