question: How likely would your organization be to buy this?
topic: intent to buy it for your organization
labels: [Definitely not, Probably not, Might or might not, Probably would, Definitely would]
weighs_price: true
anchors:
  - - We definitely would not buy this.
    - We probably would not buy this.
    - We might or might not buy this.
    - We probably would buy this.
    - We definitely would buy this.
  - - I would reject this outright.
    - I doubt I could get this approved.
    - I'd need to evaluate this further.
    - I would support a trial of this.
    - I would gladly approve this right away.
  - - I see no business case for this at all.
    - I see only a weak business case for this.
    - I see a possible business case for this.
    - I see a good business case for this.
    - I see an excellent business case for this.
  - - I would never spend our budget on this.
    - I'd struggle to justify the budget for this.
    - I might find the budget for this, depending on the details.
    - I'd likely find the budget for this.
    - I'd make this a top priority in our budget.
  - - This is useless for our company.
    - This isn't a great fit for our company.
    - This could suit some parts of our company.
    - This is a good fit for our company.
    - This is exactly what our company needs.
  - - I have no interest in talking to this vendor.
    - I'd rather stay with our current vendor.
    - I'd be open to hearing more from this vendor.
    - I'd put this vendor on our shortlist.
    - I'm eager to sign with this vendor.
