format: 1
id: SUB-STD-4
version: 1.0.0
title: Subcontract flow-down standard
description: >-
  What a subcontract must contain so that the firm can keep its own promises under the prime contract above it.

prime:
  approved_subcontractor:
    label: Approved subcontractor
    kind: parties
    also_called: [subcontractor, approved subcontractors]
  payment_days:
    label: Client's days to pay
    kind: period
    unit: days
    also_called: [payment terms, days to pay]
  term_years:
    label: Term
    kind: period
    unit: years
    also_called: [years, duration]
  escalation_cap_pct:
    label: Escalation cap
    kind: percent
    also_called: [max escalation]
  markup_allowed_pct:
    label: Markup allowed
    kind: percent
    also_called: [max markup]
  insurance_gl_min_usd:
    label: Minimum general liability
    kind: amount
    also_called: [insurance minimum, general liability]
  termination_notice_max_days:
    label: Longest termination notice
    kind: period
    unit: days
    also_called: [termination notice]
  records_retention_min_months:
    label: Shortest records retention
    kind: period
    unit: months
    also_called: [records retention]
  ip_required:
    label: Ownership required
    kind: choice
    options: {assignment: assignment, licence: licence}
  rates_required:
    label: Rates required
    kind: yes_no
    default: true
  rate_ceilings:
    label: Rate ceilings
    kind: ceilings

derived:
  verify:
    label: Verify the signing entity
    kind: other_party
    term: subcontractor
    approved: prime.approved_subcontractor
  payment_days_effective:
    label: Effective payment period
    kind: sum
    parts:
      - term: payment_days
      - term: prime.payment_days
        when: {term: payment_trigger, is: [pay_when_paid, pay_if_paid]}
  rate_breaches:
    label: Rates above their ceiling
    kind: over_ceiling
    rates: rate_lines
    ceilings: prime.rate_ceilings
    escalation: escalation_pct
    years: prime.term_years
    hours_in_day: 8

# From the gravest down.
severities:
  escalate: The subcontract is not booked until counsel has seen it.
  negotiate: The subcontract is booked with a redline.

categories:
  money: Money
  risk: Risk and ownership
  control: Control of the work

rules:
  payment_terms:
    title: Payment terms
    severity: escalate
    categories: [money]
    when:
      any:
        - {term: payment_days_effective, above: 90}
        - {term: payment_trigger, is: pay_if_paid}
        - {term: payment_days, stated: false}
    requires: a stated period of at most {limit} in all, which does not depend on the client ever paying
    reason: A subcontractor that waits too long for its money, or may never get it, puts the work at risk.
    reference: The firm's payment policy, and the payment clause of the prime contract.
  ip_transfer:
    title: Ownership of work product
    severity: escalate
    categories: [risk]
    when:
      any:
        - {term: ip_transfer, stated: false}
        - {term: ip_transfer, is: none}
        - all:
            - {term: ip_transfer, is: licence}
            - {term: prime.ip_required, is: assignment}
    requires: "{prime.ip_required}"
    reason: The firm cannot give its client rights that it does not hold.
    reference: The ownership clause of the prime contract.
  insurance_gl:
    title: General liability insurance
    severity: escalate
    categories: [risk]
    when:
      any:
        - {term: insurance_gl_usd, stated: false}
        - {term: insurance_gl_usd, below: prime.insurance_gl_min_usd}
    requires: at least {prime.insurance_gl_min_usd} for each occurrence
    reason: A loss above the subcontractor's cover falls on the firm.
    reference: The insurance clause of the prime contract.
  rate_ceiling:
    title: Rate ceilings
    severity: negotiate
    categories: [money]
    when:
      any:
        - {term: rate_breaches, stated: true}
        - all:
            - {term: rate_lines, stated: false}
            - {term: prime.rates_required, is: true}
    requires: labour rates within the prime's ceilings for {prime.term_years}
    reason: What the firm pays above a ceiling it cannot bill to the client.
    reference: The rate schedule of the prime contract.
  rate_escalation:
    title: Rate escalation
    severity: negotiate
    categories: [money]
    when: {term: escalation_pct, above: prime.escalation_cap_pct}
    requires: at most {prime.escalation_cap_pct} a year
    reason: Rates that rise faster than the prime allows cost the firm more each year.
    reference: The escalation clause of the prime contract.
  expense_markup:
    title: Expense markup
    severity: negotiate
    categories: [money]
    when: {term: expense_markup_pct, above: prime.markup_allowed_pct}
    requires: at most {prime.markup_allowed_pct}
    reason: The client does not repay a markup above what the prime allows.
    reference: The expenses clause of the prime contract.
  termination_notice:
    title: Termination for convenience
    severity: negotiate
    categories: [control]
    when:
      any:
        - {term: termination_notice_days, stated: false}
        - {term: termination_notice_days, above: prime.termination_notice_max_days}
    requires: the firm's right to end on at most {prime.termination_notice_max_days} of notice
    reason: If the client ends the prime, the firm must be able to stop paying for the work.
    reference: The termination clause of the prime contract.
  audit_retention:
    title: Records and audit
    severity: negotiate
    categories: [control]
    when:
      any:
        - {term: records_retention_months, stated: false}
        - {term: records_retention_months, below: prime.records_retention_min_months}
    requires: at least {prime.records_retention_min_months}
    reason: The client may audit the firm, and with it the subcontractor's charges.
    reference: The audit clause of the prime contract.

# The first that applies is the action.
verdicts:
  - action: escalate
    meaning: Do not book it. Send it to counsel.
    when: {severity: escalate, at_least: 1}
  - action: negotiate
    meaning: Book it with a redline.
    when: {severity: negotiate, at_least: 1}
  - action: accept
    meaning: It may be booked.

unsure:
  action: review
  meaning: No rule fires, but a person must settle the doubts first.

# What an agreement may state. `cues` say how drafters word each term; docs/reading.md explains them.
terms:
  subcontractor:
    label: Subcontractor
    kind: party
    question: Which legal entity signs as the subcontractor?

  payment_days:
    label: Days to pay
    kind: period
    unit: days
    needs: payment_trigger
    question: Within how many days must the firm pay the subcontractor?
    cues:
      words:
        bill: invoice*|bill|bills|billed|billing|billings|statement*|voucher*|application*|requisition*|account|accounts|fee note*|(payment|draw) request*|pay app*
        pay: pay|pays|paid|paying|payable|payment|payments|remit*|settle|settles|settled|settlement|disburs*|honor|honors|honour|honours
        sub_may: <sub> (shall|will|must|is to|agrees to|has)
      between: [0, 400]
      about:
        - $pay
        - (not|never) .. disputed
        - $pay .. <sub> $bill
        - (payment|payments) .. (to|of) <sub>
        - (less|net of|minus|subject to) .. (retainage|retention|holdback)
        - $pay ... <period> (after|of|from|following) ... $bill
        - pass* (on|along) ... (money|funds|amount|share|sum)
        - net <period>
        - <period> net
        - <period> (after|of|from|following) (<firm>|) (getting|gets|receives) (the|an|each|<sub>) $bill
        - <period> (after|of|from|following) (the|its|<firm>|) (receipt of|receiving|date of|) (the|an|each|<sub>|a .. |) $bill
        - ($bill|sum|sums|amount|amounts|fee|fees|charges|balance|money|cash|each|it|they|all) ... due
        - (falls|fall) due
        - due date
        - terms (are|of|) <period>
        - (discharge*|clear|clears|cleared|satisf*|meet|meets|fund|funds|cover|covers|liquidat*|process*) .. $bill
        - $bill ... <firm> .. (discharge*|clear|clears|satisf*|meet|meets|square*) (it|them|the same|each) .. <period>
        - (releas*|send*|issu*|wire*|transfer*|mail*|cut|cuts) .. (funds|money|check|checks|cheque|cheques|sum|sums|amount|amounts|share)
        - (money|funds|check|cheque|sum|sums|amount|amounts|$bill) .. (account|follow*|arriv*|discharged|honored|honoured|cleared|released|wired|transferred|matur*|met|satisfied)
        - <period> (terms|credit)
        - (money|funds|proceeds|share) ... (forwarded|passed (on|down|along)|turned over|released|handed)
        - (forward*|pass* (on|down|along)|turn* over) .. (money|funds|proceeds|share)
        - (cash|credit) (terms|timing|period)
        - <period> to (settle|pay|send .. (money|share|yours))
      not_about:
        - (submit|submits|present|presents|render|renders|send|sends|issue|issues|deliver|delivers) .. $bill .. (within|than|by|every) (the|) <period>
        - $bill ... (submit|send|present|issue) (it|them) (within|no|not|by)
        - (dispute|disputes|object|objects|query|contest|challenge|reject|question|notify|interest|unpaid|overdue|approve|certify|review) ... <period> (after|of|from|following) ... $bill
        - (is|are|be) invoiced (within|no|not) .. <period> ... $bill
        - (bill|invoice|invoices) (to|) <firm> (within|no|not|by) .. <period>
        - $bill ... (be|is|are) (submitted|presented|rendered|sent|issued|raised|lodged) (to <firm>|) (within|no|not|by|more|later|every|at)
        - <period> (after|of) .. (month|quarter|year) ... (submit*|send*|render*)
        - $pay (a|an|the) .. (fee|charge|penalty) of <percent>
        - (proposal*|report*|timesheet*|deliverable*) (is|are) due ... <period>
        - (<client>|<firm> own terms) (usually|normally|ordinarily|often|typically) ... <period>
        - (royalt*|recruit*|credit of|may not (bill|invoice)|statement of (economic|work))
        - $bill (first|) (submitted|presented|received|sent) (more|later|after)
        - (late|overdue) by (more than|over|) <period> ... $bill
        - $bill (first|) (submitted|presented|received|sent) (more|later) than <period>
        - (deduct|discount of) <percent> ... (within|in) <period>
        - (resolve|resolution of) .. disputed $bill ... ... <period>
        - $sub_may (invoice|bill|$pay)
        - <sub> (pays|invoices|bills)
        - $bill .. due (in|at|to) <firm>
        - (late|overdue|unpaid|outstanding|past due|delinquent|interest|uninvoiced|non payment|nonpayment)
        - (not|never) (been|be|) $pay (within|for|in)
        - (not|never) (been|be|) $pay within <period> ... $bill
        - (late (payment|charge*|fee*)|notify) ... ... <period> (after|of|from|following) .. $bill
        - (fail*|failure) to $pay
        - <period> (after|of|from|following) .. .. (termination|cancellation|expiry|expiration)
        - discount* (of|for|if|applies|when|is) ... <period>
        - (if|when|for) .. $pay .. <period> ... discount*
        - <percent> (if|for|when) .. $pay .. <period>
        - (early|prompt) payment discount
        - (dispute|disputes|object|objects|objection*|query|queries|contest|challenge|reject|rejects|question*|tell|notify|notice|notices|warning|waived|forfeit*|written off)
        - (claim|claims|minimum|proposal|settlement proposal|erase*|delet*|destroy*|return*)
        - ($bill|proposal|report|timesheet*) .. (is|are) due (within|) <period> (after|of|from) (the|each|) (end|close|completion|month)
        - (proposal|report|timesheet*|deliverable*) .. (is|are) due
        - (final|last|completion|closing) $bill ... due
        - (final|last) $bill
        - (remit*|send*) .. (report*|results|deliverable*)
        - (give|issue|serve) .. payment (schedule|certificate|notice)
        - (hold back|holds back|withhold*) ... <period>
        - (retainage|retention|holdback|retained) (is|are|shall|will|amounts|sums|money) ... $pay
        - (retainage|retention|holdback)
        - (final|last|closing) $pay
        - (refund*|overpayment*|repay*|credit note|advance payment)
        - (a|the|initial) deposit
        - (terminat*|cancel*|suspend*|cure|cured|remed*|warrant*|audit*|records|lien|liens|insurance|premium*|wages|taxes)
        - (lower tier|its own <sub>|its subcontractors|its suppliers)
        - pay less
      perhaps: [$bill, "(check|cheque|funds|money|sum|sums|owed|owes|due)"]
      roles:
        deadline:
          reach: figure
          assumed: true
          is:
            - (within|inside|net|in|has|have|by|on|terms|due|later than|more than) (the|a|) <period>
            - <period> (after|from|of|off|following|net|next following|past)
            - $pay <period>
          is_not:
            - (every|each|per|first|preceding|previous|prior|for|under|over|last) <period>
            - (day|days|shift|shifts|week) of <period>
            - <period> (a|per|each) (day|week)
            - <period> (period|) (immediately|) (before|prior|in advance|ahead|notice|of service|of work)
        by_the_firm:
          assumed: true
          subject: firm
          is:
            - (<firm>|$bill) .. $pay
            - $pay .. (is|are|shall be|will be|terms)
            - net <period>
            - <sub> .. (be|is|are) paid
            - (is|are|be|fall|falls) (due|payable|paid|settled)
            - <firm> (shall|will|must)
          is_not:
            - <sub> (shall|will|must) (submit|furnish|present|render|deliver)
            - payable by (the|) <client> (in|within) <period>
            - <client> (shall|will|must|has|usually|normally|ordinarily|) (pay|pays) (<firm>|) (within|in|on|) <period>
            - <sub> (shall|will|must|agrees to) (promptly|also|) (pay|remit) ... <period>
        from_a_bill_or_funds:
          assumed: true
          reach: figure
          is:
            - <period> ... ($bill|receipt|receiv*|claim|presentation|<client>)
            - $bill ... <period>
            - net <period>
      open:
        - means: the time to pay comes in parts, or runs from the end of a month
          by:
            - <period> (after|from|following|of) (the|) (end|close|last day) of .. month
            - <period> (eom|end of month)
            - (approv*|certif*|review*|verif*) ... <period> ... $pay .. <period>
          unless: [(terminat*|interest|dispute*)]
      resembles:
        - $pay ... (by|on|before|about) the .. day of .. month
        - $pay ... (by|on|before) the .. of (the|each) (next|following|succeeding) month
        - $pay .. (on|upon) (receipt|presentation|demand)
        - $pay ... (promptly after|reasonable time|payment run|payment cycle)

  payment_trigger:
    label: Payment trigger
    kind: choice
    options:
      on_invoice: on invoice
      pay_when_paid: pay when paid
      pay_if_paid: pay if paid
    question: >-
      What starts the time to pay? on_invoice: the subcontractor's invoice. pay_when_paid: the client's payment to the
      firm. pay_if_paid: the same, and if the client never pays, the firm owes nothing.
    cues:
      words:
        bill: invoic*|bill|bills|billed|billing|billings|statement*|voucher*|application*|requisition*|account|accounts|claim|timesheet*|fee note*|(pay|payment|draw) request*
        pay: pay|pays|paid|paying|payable|payment|payments|remit*|settle*|disburs*|reimburs*
        money: payment*|draw|draws|cash|funds|money|monies|moneys|remittance*|proceeds|sum|sums|amount|amounts|check|cheque|reimbursement|fee|fees|funding
        gets: receiv*|receipt|collect*|recover*|gets|get|got|obtains|banks|banked
        client_pays: >-
          <client> (has|have|shall have|actually|first|itself|having|has first|has actually|in turn|) ($pay|funded|releas*|draw|money|monies|check|cheque|proceeds|funding)
          | <client> funds (it|the|that|them|covering|for|are|have|reach*|arriv*|clear*)
          | $gets (of|) .. $money .. (from|by) (the|its|<firm>|) <client>
          | ($gets|collection) of (the|that|those|such) .. from (the|its|<firm>|) <client>
          | ($gets|collection) (from|by) (the|its|<firm>|) <client>
          | ($pay|$money|funded) .. (by|from) (the|its|<firm>|) <client>
          | <client> .. settled (with|up with) <firm>
          | <firm> (is|has|have|are|gets|get|being|having) (itself|ourselves|) (been|) (paid|reimbursed|funded)
          | <firm> (has|have|actually|) $gets (of|) (the|its|<firm>|) (corresponding|related|matching|applicable|own|such|) $money
        after: after|of|from|following|subsequent to|next following
        never: (not|never|fails to|fail to|refuses to|declines to|failure to|does not|do not)
        regardless: >-
          (and|but) not (when|from|after|on)|rather than|not the (only|sole)|whether or not|regardless|irrespective|independent*|without regard|without waiting|even (if|though|where|when)|no matter|whether|wherever|whatever
          | (not|never|no way|nor) .. (depend*|contingent|condition*|subject to|tied|linked|await*|wait*|turn on|hinge*|affect*|delay*|excuse*|postpone*)
          | (nothing|no payment|no part|neither) ... (depend*|contingent|condition*|tied|wait*)
      about: [$pay, $money, $bill, net <period>, owe*, debt, due, risk]
      not_about:
        - (retainage|retention|holdback|insurer*|insurance|lien|liens|terminat*|audit*|records|indemn*|damages|notice|possession|refund*|trust)
        - (final|last) payment
        - statement* of work
      perhaps: [<client>]
      in_words:
        - value: pay_if_paid
          outranks: [pay_when_paid, on_invoice]
          by:
            - pay if paid
            - paid if paid
            - $client_pays ... condition precedent
            - no (obligation|duty) to pay ... ... (unless|until) the <client> (pays|has paid)
            - <sub> .. (assum*|bear*|accept*|take*) .. (hazard|chance|consequences) ... <client>
            - $client_pays ... (a|an|express|strict|absolute) (condition|precondition|prerequisite)
            - (condition precedent|precondition) ... $client_pays
            - (only|solely|exclusively) (if|to|out of|from|where|in the event|insofar) ... $client_pays
            - (if and|as and) (only if|to the extent) ... $client_pays
            - (contingent|conditioned|conditional|dependent) (on|upon) ... $client_pays
            - (no|not have any|nothing) .. (obligation*|liability|duty|debt|owed|due|payable) ... (unless|until|except) ... $client_pays
            - (not|never) (be|) (obligated|obliged|liable|required|bound) ... (unless|until|except) ... $client_pays
            - <client> ... $never .. ($pay|fund*) ... (nothing|no (debt|obligation|liability|payment|claim|right|sum|recourse)|not .. (paid|owe|liable|obligated|obliged|entitled)|waive*|forfeit*|neither)
            - (nothing|no (debt|obligation|liability|claim|right|recourse)|not .. (owe|liable|obligated|obliged|entitled)|waive*|forfeit*) ... <client> .. ($never .. ($pay|fund*)|withh*|disallow*)
            - <sub> .. (assum*|bear*|accept*|take*|carr*|share*) .. risk ... <client>
            - risk ... <client> ... (borne by|rests with|lies with|falls on) (the|) <sub>
            - (sole|only|exclusive) (source|fund) ... $pay
          perhaps:
            - <client> ... $never .. ($pay|fund*)
            - <client> .. (non payment|nonpayment|insolven*|bankrupt*|credit|default*|withh*|disallow*)
            - (non payment|nonpayment|insolvency|default) (by|of) (the|) <client>
            - (if|unless|until|provided|so long as|as long as|subject to|to the extent|only when|only after|only once) .. $client_pays
            - <firm> .. never .. (paid|$gets)
            - <firm> .. (not|never) .. (owe|owes)
            - only ... <client> .. (fund|funds|funded|pays|paid)
            - (unfunded|uncollected|written off by <sub>)
            - (if|should|where) (the|) <client> ... ... (never|forfeit*|nothing|unpaid)
          unless:
            - (no|not|neither|nor|never|nothing) ... (pay|paid) if paid
            - <client> ... (debt|indebtedness|obligation) ... (subsist*|survive*|stand*|remain*|continue*)
            - (pay|paid) if paid ... (not|never|void|deleted|struck)
            - (not|never|nothing|no way|no event) .. (a|an|as|be|create*|make*|is) .. (condition|precondition)
            - (is|be) no (condition|precondition)
            - (timing only|only .. timing) ... ... <client>
            - nothing ... (extinguish*|discharge*|cancel*|release*) .. (debt|obligation|liability)
            - (nothing|not) ... (construed|read|interpreted|deemed) ... ... (condition|precondition)
            - (not|never) (shift|transfer|pass) ... risk ... <client>
            - risk ... <client> ... (borne by|rests with|lies with|falls on) (the|) <firm>
            - (not|never) .. (confined|limited|restricted) ... <client>
            - not the (only|sole|exclusive) (source|fund)
            - $regardless ... (<client>|<firm>)
            - (<client>|<firm> .. never) ... <firm> .. (still|nevertheless|nonetheless|anyway|remains liable|remain liable|remains obligated|own funds|own pocket)
            - <client> ... <firm> (shall|will|must) (pay|remain)
            - <client> ... (not|never) (relieve|excuse|release|discharge|affect|delay|extinguish|reduce|cancel|end|wipe)
            - <firm> .. (assum*|bear*|accept*|take*|carr*) .. risk ... <client>
            - <sub> (does|do|shall|will) not .. risk
        - value: pay_when_paid
          outranks: [on_invoice]
          by:
            - (pay|paid) when paid
            - <period> (after|of|from|following|once) ... $client_pays
            - (when|once|after|upon|on|following|as soon as) .. $client_pays ... <period>
            - <period> (starting|beginning|running) ... $client_pays
            - <period> ... (starts|start|begins|begin|runs|run|commences|counted) ... $client_pays
            - (clock|period|time) ... (starts|start|begins|begin|runs|run|commences|counted) ... $client_pays
          perhaps: [$client_pays, back to back, "<client> .. .. (pay|pays|paying) <firm>", "<period> $after ... (from|by) (the|) <client>", "$pay ... <period> $after .. <client>", "<client> (has|) (pays|paid|payment*|funds|check|cheque|remittance) (<firm>|for|of|to|is|are|has|have|reach*|arriv*)"]
          unless:
            - (no|not|neither|nor|never|nothing) ... (pay|paid) when paid
            - $client_pays .. not the (only|sole)
            - $gets .. fee $bill
            - <firm> .. (assum*|bear*|accept*|take*|carr*) .. risk ... $client_pays
            - (nothing|not) ... (construed|read|interpreted|deemed) ... ... (condition|precondition)
            - $regardless ... (<client>|<firm>)
            - <client> ... (not|never) (relieve|excuse|release|affect|delay|extend|postpone)
            - $client_pays ... (no (bearing|effect)|irrelevant|immaterial|(not|never) .. (affect|delay|condition|precondition|change|matter|postpone))
        - value: on_invoice
          beside: payment_days
          only_with: [$bill, net, <client>]
          by:
            - <period> $after ... $bill
            - $bill ... <period> $after .. (receipt|receiv*|it|its|their|they|them|date|submi*|deliver*|arriv*|present*|issu*|that|gett*|render*|upload*|mail*|sent|lodg*|approved|coming in|comes in)
            - (receipt|receiving|receives|receive|gets|get) .. $bill ... <period>
            - <period> between .. $bill
            - <period> ... (beginning|starting|running) (when|on|from|with) .. (receiv*|receipt|gets) .. $bill
            - <period> (counted|running|measured|calculated|reckoned) $after ... $bill
            - $bill ... (pay|pays|paid|payable|due|settle*) (it|them|each|in full|) (within|in) <period>
            - <period> .. (from|after|off|following|past|beyond) .. $bill
            - $bill ... <period> $after (the|) <sub> (sends|submits|turns|delivers|presents|issues|hands|files|uploads)
            - <period> $after (its|their|the|<firm>|) (date|receipt|delivery|submission|arrival|presentation|lodgement)
            - <period> $after (<firm>|) (receiving|getting|receives|gets) (it|them|each|one)
            - <period> $after (the day|the date|) (it|each|they) (is|are|) (handed|turned|sent|submitted|received|delivered|presented|arrives|arrive|comes|lands|reaches)
            - <period> ... $bill (start|starts|begin|begins|run|runs) ... (delivered|received|arrives|submitted)
            - net <period>
            - <period> net
            - (due|payable) (on|upon) (presentation|receipt|submission) of .. $bill
            - (submit*|send*|provide*|render*|present*|issue*|pay|pays) .. $bill
            - $bill ... (submitted|sent|provided|rendered|presented|issued|paid)
            - <sub> (shall|will|may|) (invoice|invoices|bill|bills)
          unless:
            - <period> $after .. (receipt|date) of .. (payment*|funds|money|monies|remittance*|proceeds|check|cheque|reimbursement|funding)
            - <period> $after .. (approval|approv* (the|each|an|a)|acceptance|certification|completion|sign off|signs off) (of|) (the|each|an|a|<sub>|) (work|services|deliverable*|$bill)
            - $bill ... <period> $after (the|its|their|<firm>|<client>|) (approval|approves|acceptance|accepts|certif*|completion|sign off)

  escalation_pct:
    label: Rate escalation
    kind: percent
    silence_counts_as: 0
    question: By what percentage do the labour rates rise each year? It is 0 where they are stated to be fixed.
    cues:
      words:
        rates: <amount> .. (hour|hourly|hr|day)|(hourly|those|these|said) (amounts|sums|numbers)|rate|rates|price|prices|pricing|fee|fees|charges|figures|tariff|wages
        rise: >-
          up (by|) <percent>|hike*|increas*|rise|rises|rising|raise|raised|raises|increment*|escalat*|uplift*|adjust*|step up|steps up|stepped up|go up|goes up|move up
          |augment*|enhanc*|lift*|mov* up|tick* up|go* up|grow|grows|climb*|index|indexed|indexation|bump*|advance|advances|higher|compound*|revis*|reprice*|inflat*|dearer|put up|cost of living
        yearly: annual*|yearly|anniversar*|(each|every|per|a) (new|full|contract|calendar|fiscal|successive|subsequent|following|later|) (year|yr|annum|season|january|july|october|april|<period>)|(each|every) ... year|next year|(second|third|option|following) .. year|year (2|two)|(each|every) .. <period>|year (on|over) year|option (year|period)
        cap: cap|capped|ceiling|maximum|exceed*|(more|greater|higher) than|up to|at (the|) most|the most (is|that|<firm>|<sub>)|lesser|the (lower|smaller)|limited|limit|(top|tops|stop|stops) (out|) at|(not|cannot) (top|pass)|(is|if) (less|lower)
        as_a_cap: cap|ceiling|maximum|at most|whichever is (the|) (less|lesser|lower|smaller)
        floor: (at least|(not|no|never) (be|) less than|(minimum|floor) (of|is|)) <percent>|(greater|higher) of .. <percent>|<percent> .. whichever is (the|) (more|greater|higher)
        held: (firm|frozen|flat|fixed) (for|through*|until|to) .. (duration|term|completion|<period>|job|life)
        index: cpi|rpi|eci|ppi|consumer price|price index|cost index|retail price*|(with|by|to|for|track*|follow*|reflect*|match*) (the|) (rate of|) (cost of living|inflation)|consumer prices|index of|(wage|wages|earnings|salary) index|indexed|index linked|(the|an|that|such) .. (price|cost|wage|inflation|published) index|(that|such) index
      between: [0, 50]
      about:
        - $rise
        - (above|over|more than|on) (the|those of the|) (preceding|previous|prior|last) .. year
        - <percent> of ... (year|rates|prices)
        - <percent> of (the|) (previous|prior|preceding|last)
        - $rates ... $yearly
        - $yearly ... $rates
        - (year|season) before ... <percent>
        - $rates ... (fixed|firm|frozen|locked|held|hold|unchanged|flat|constant|same|good|valid|guaranteed|stay*|remain*)
        - (fixed|firm|frozen|locked|freeze|hold|holds) .. $rates
        - $rates ... (not|never|no|without) .. (chang*|vary|varied|alter*|move)
        - (same|unchanged|identical) (rates|prices)
        - $rates ... (unaltered|no different|no higher)
        - (rates|prices) (is|are) level
        - fluctuation*
        - $held
        - (escalation|escalator|indexation) ... (applies|apply)
      not_about:
        - (interest|late|overdue|unpaid|discount*|retainage|retention|retain*|holdback|(hold*|held|keep*) back|withh*|tax|taxes|vat|deposit|damages|penalt*)
        - <percent> (a|per|each|every|for each|) (month|mo|monthly|week|day)
        - (at least|(not|no|never) (be|) less than|(minimum|floor) of) <percent> (nor|and|but)
        - (overtime|premium|rebate|weekend*|holiday*|night|rush|expedit*|reduc*|decreas*|bond|contingency|budget|scope|quantit*|volume)
        - (markup|mark up|marked up|handling|expense*|disbursement*|reimbursable*|materials|travel|outlay*|third party|insurance|mileage)
        - (administrative|administration|admin) (uplift|fee|charge)
        - (cost|costs) (plus|increased|uplifted)
        - (drop|drops|capture|(his|her|annual|year) salary|commission|conversion|placement|card|processor|accura*|uptime|availability|complet*|participation|ownership)
        - (goal|target|tolerance|error*|defect*|variance|overcharg*|overbill*|discrepanc*|overhead|profit|cost plus|indirect*)
        - <percent> (of|or more|or greater|owned)
        - (increase|increases|adjusted|based) .. <percent> of
        - (increase|increases|adjusted) ... rate of <percent> of
        - <percent> (in|on) (the|) (pupils|students|sales|revenue|volume|usage|signing|delivery|approval|completion|acceptance)
        - (volume|demand|traffic|workload) ... $rise
        - (its|their) (own|) (employees|staff|lease|rent|union) ... $rise
        - (inflation|index) is (assumed|expected|forecast|running)
        - (base|prime|bank|reference) rate
        - (construction|project|material*) cost (escalation|index)
        - (bid|bids|estimate|estimates|vest*|living wage|minimum wage)
        - <percent> (the|its|) (cost|invoice*|receipt*)
        - <percent> of ... (salary|salaries|price of|contract (price|sum|value))
        - (revis*|adjust*) (the|its|) (plans|drawings|design|schedule|scope)
        - (hold|holds) <percent>
      perhaps: [$rates, $yearly]
      of_base: [of]
      roles:
        of_the_rates:
          reach: paragraph
          figures_only: true
          is: [$rates, "(escalat*|hourly|labor|labour|billing|personnel|<amount>|indexed|step up|adjustment|uplift|cost of living)"]
        each_year:
          assumed: true
          figures_only: true
          is: [$yearly]
          perhaps: [once only, one time, one off, single, "(monthly|quarterly|semi*|twice|<period>)"]
      in_words:
        - value: 0
          by:
            - $rates ... (is|are|be|remain*|stay*|held|hold|holds) (to be|) (fixed|firm|frozen|locked|unchanged|flat|constant|level|the same|steady|good for|guaranteed|put|static|in (effect|force|place) (for|through*|during))
            - (not|never) .. (indexed|escalated)
            - (none|not|no) ... subject to .. ($rise|review)
            - (waive|waives|forgo*) .. (escalation|increase*)
            - $rates (hold|holds|stand|apply unchanged|fixed|firm|locked|frozen|held)
            - $rates ... (locked|frozen|fixed|unchanged) (in|) (for|through*|during|until)
            - (same|unchanged|identical) (rates|prices)
            - (they|these|those|both|all) .. (is|are|be|remain*|stay*|stand*) (fixed|frozen|locked|unchanged|flat|level|the same)
            - $rates ... (unaltered|no different|no higher|as they are|where they are)
            - (not|never) (raise|increase|escalate|lift) (them|these|those|either)
            - (fixed|firm|frozen|locked) (hourly|labor|labour|billing|unit|) (rates|prices) (for|through*|during)
            - (hold|holds|freeze|freezes|lock|locks|fix|fixes) .. (rates|prices)
            - $rates ... (not|never|no|without) .. ($rise|chang*|vary|varied|alter*|move|fluctuat*)
            - (no|not|never|without) .. ($rise|chang*) .. $rates
            - no (annual|yearly|rate|price|) (escalat*|increase*|uplift|indexation|fluctuation*)
            - no (annual|yearly|rate|price) (adjustment*|rise*|review)
            - (neither|no) (figure|$rates) .. $rise
            - (none|neither) of .. $rates .. $rise
            - $held
            - $rise ... $rates ... (is|are) (excluded|barred|ruled out)
            - (escalation|increase*|uplift|indexation) .. (none|nil|not applicable|n a|not (permitted|allowed|apply))
          unless:
            - (not|never) (be|) (fixed|firm|frozen|locked)
            - (not|no|never) .. ($rise|chang*) ... (more than|exceed*|above|unless|without|except|until|before)
            - (fixed|firm|frozen|locked|unchanged|freeze|hold|held) ... (first|initial|base) (contract|) (year|<period>)
            - (fee|price) (is|shall be|will be|) (fixed|firm) at
            - (equipment|material*|test|rental) .. $rates
      open:
        - means: the rates follow an index, with no cap
          by: [$index]
          unless:
            - $cap ... <percent>
            - (fixed|flat|set) (at|rate of|) <percent>
            - (even if|whether|though|although|however) ... $index
            - <percent> .. $as_a_cap
            - <percent> (is|as) (as (far|high) as|the (most|limit))
            - (beyond|above|over) <percent> .. (disregarded|ignored|absorbed)
            - (not|no|never|neither|without|regardless|whatever|irrespective|rather than|instead of|in place of|in lieu of|nor) ... $index
            - $index ... (not apply|no (bearing|effect|part)|irrelevant)
        - means: the rise has a floor, and no cap
          by: [$floor]
          unless: ["$cap .. <percent>", "<percent> .. $as_a_cap"]
        - means: the rise is said to have no cap
          by: ["$index ... ((no|without) (a|any|) (cap|ceiling)|uncapped)"]
        - means: the rates may be changed, with no figure or cap
          by:
            - $rates ... subject to .. ($rise|review|change|renegotiation)
            - (rates|prices) .. (may|shall|will) be (reviewed|renegotiated|adjusted|revised|increased|reset|updated)
            - <sub> (may|can|reserves the right to) (adjust|increase|revise|raise|update|change) .. $rates
            - (then current|then prevailing|prevailing standard) .. $rates
          unless: [terminat*, "<percent>", "(not|no|none|never|nor|without) ... (subject|be|$rise)", "(equitabl*|change order|scope|mutual*|both parties|written (amendment|agreement))"]
      resembles:
        - (rates|prices) .. $rise
        - $rise (in|of|to) .. (rates|prices)
        - (rate|price|annual|yearly) (escalat*|increase*|adjustment*|uplift|review)
        - escalation

  expense_markup_pct:
    label: Expense markup
    kind: percent
    silence_counts_as: 0
    question: What markup, fee or handling charge does the subcontractor add to expenses? It is 0 where they are at cost.
    cues:
      words:
        expenses: >-
          expense*|disbursement*|reimbursable*|outlay*|outgoing*|out of pocket*|buy|buys|bought|fuel|freight|fare*|hotel*|receipts|odc|odcs|materials|travel|purchases|supplies|consumables|lodging
          |subsistence|pass through*|(direct|third party|outside|other|such|those|these|non labor|incidental) (costs|charges|items|services)
        markup: >-
          markup*|mark up*|marked up|marks up|handling|uplift*|surcharge|burden|margin|overhead|profit|g and a|loading|load|increment|indirect*|add on|oncost|on cost
          |commission|(administrative|administration|admin|service|processing|management|procurement|carrying|coordination) (fee|fees|charge|charges)
        more: a|an|the|its|<sub>|<percent>|<amount>|fee|handling|overhead|profit|markup|basis|admin*|fixed|reasonable
        cost: cost|costs|price|invoice|receipt|receipts|face value|amount|amounts
      between: [0, 40]
      about:
        - $expenses
        - $markup
        - $cost (plus|increased by)
        - at (actual|net|) cost
        - (billed|charged|invoiced|passed|recharged) .. at (the|) (<sub>|its) (own|) cost
        - $markup .. of <percent> of
        - <percent> of .. ($cost|what|them|total|bills|spend)
        - <percent> of ... $expenses
        - (multiplier|tack* on|adder)
        - <percent> (the|its|) (cost|invoice*|receipt*)
        - (of|over|above|on top of|on) (the|its|their|that|<sub>|) (actual|invoiced|net|documented|) (cost|costs|purchase price|outlay)
        - (spares|parts|hardware|tolls|shipping|postage|printing|rentals|subcontracted)
        - (reimburs*|repaid|repay*|recharg*|rebill*|recover*|refund*|paid back|pay .. back|made good|passed (on|through|along))
        - what (<sub>|it|they) (paid|pay|pays|spend|spends|spent)
        - <sub> (adds|add|may add|will add|tacks on) <percent>
      not_about:
        - (interest|late|overdue|unpaid|discount*|retainage|retention|retain*|holdback|(hold*|held|keep*) back|withh*|deposit|damages|penalt*|bond|contingency)
        - <percent> (a|per|each|every|for each|for every) month
        - (late|overdue|interest) ... <percent> of .. (invoice*|amount*|balance)
        - (fee|price|compensation) .. based on <percent> of
        - credit ... <percent>
        - (overtime|weekend*|holiday*|escalat*|anniversar*|per annum|(each|every|per|a) .. year|annual*|budget|restocking|cancellation|wages|payroll)
        - (sales|use|value added) tax
        - (salary|sales commission|conversion|placement|card payment*|credit card|processor|accura*|uptime|availability|participation|monthly|(per|a) month|reduc*)
        - (rate|rates|prices) .. (uplift*|increas*|rise*)
        - uplift of <percent> ... ((day|hourly|labor|labour) rates|(each|every) .. (january|april|july|october))
        - (fee|price|compensation) .. based on
        - <percent> of
        - (prices|rates) plus <percent>
        - <percent> (or more|or greater|complete*|owned)
        - (check*|sampl*|test*|inspect*|audit*) .. <percent> of
        - (goal|target|rebate|tolerance|error*|sample*|defect*|variance|overcharg*|overbill*|underpay*|discrepanc*|tax|taxes|vat)
        - (year|season) before ... <percent>
        - (normally|usually|ordinarily|customarily) (add|adds|charge|charges) (other customers|other clients|others|) (a|an|) <percent>
        - <percent> (fee|profit|overhead) on (direct|) (labor|labour)
        - (waive|waives|without) (the|its|<sub>) (usual|customary|standard|) <percent>
        - (termination|cancellation) (expenses|charge*|fee*) ... <percent>
        - (deduct*|charge <sub>|recover from <sub>) ... <percent>
        - (own|sole) (cost and|) expense
        - at (its|<sub>|<firm>) (own|sole) cost and
        - at (its|<sub>|<firm>) (own|) expense
        - (is|are|be) (reset|redone|repaired|replaced|corrected) at (its|<sub>) cost
        - (repair*|replac*|correct*|redo|remed*|re perform*|maintain*|obtain*|procur*|provide*) ... at (its|<sub>|<firm>) cost
        - (backcharg*|back charg*|fails|failure|rebudget*|credit of|(design|completion) stage*|lump sum)
        - (deduct*|less|after) .. <percent> .. discount
        - (hold|holds) <percent>
        - (rates|prices) .. (include*|inclusive|cover*|loaded)
        - (rates|prices|figures) .. (include*|inclusive of) (overhead|profit) ... <percent>
        - <percent> cost of living
        - (overhead|indirect*) .. <percent> and (a|) (profit|fee) of <percent>
        - (yearly|annual) uplift
        - (perform*|subcontract*) .. <percent> of .. (cost|work|value)
        - (penalty|interest) of <percent> of .. ($cost|total|sum)
        - (fee|profit) on (direct|) (labor|labour) ... <percent>
        - <firm> .. (add|adds|mark up|marks up|apply|applies|charge|charges|bill|bills|rebill*|invoice|invoices) ... <client>
        - <firm> .. (add|adds|charge|charges|bill|bills|rebill*|invoice|invoices) ... <client> ... <percent> (cost|)
        - <client> ... <firm> .. (add|adds|$markup)
        - <firm> (own|) $markup
        - <firm> own <percent> .. ($markup|fee)
        - <firm> .. (its|<firm>) own <percent> .. $markup
        - <firm> (may|will|shall|can|) (add|adds|mark up|marks up)
        - (exceed|more than|capped at|limited to|up to|(limit|cap|maximum) of) <percent> of .. (fee|fees|labor|labour|total|contract|price)
        - <percent> of .. amounts (received|paid|due|billed|invoiced)
      perhaps: ["(cost|costs|fee|charge|charges|charged|billed|add|adds|added|plus|on top|extra|earn*|keeps)"]
      of_base: [of]
      roles:
        in_force:
          assumed: true
          figures_only: true
          is_not: ["<percent> ... (waived|disallowed|(waives|forgoes) it|inapplicable|not (apply|be (charged|paid|added|applied)))", "(waive|waives|waiving|forgo*|no) ... <percent>"]
          perhaps: ["(published|standard|usual|list|normal*|ordinar*|proposal)"]
          is: ["(no|not) (more than|greater than|exceed*|to exceed) <percent>", "(add|adds|added|plus|fee|charge|charges|on top|$markup)"]
      in_words:
        - value: 0
          by:
            - at (cost|par|face value|purchase price|invoice value)
            - at (the|) (its|their|<sub>) (own|) cost
            - (reimburs*|repaid|repay*|refund*|recharg*|rebill*|paid back) .. (at|for) (the|) .. (price|value|sum|amount)
            - (net|bare|face) (invoice|invoiced|) cost
            - (pay|pays|paid) back (just|only|exactly)
            - (zero|nil) added
            - at (the|its|their|<sub>|) (actual|net|bare|straight|direct|documented|invoiced|exact|receipted|original|vendor|supplier) (invoiced|) (cost|price|figure|amount|value)
            - (unmarked|actuals|as vouched|as incurred|as receipted|like for like|cent for cent)
            - actual (and reasonable|reasonable|documented|out of pocket|) (cost|costs|expenses|amount*)
            - $expenses .. actually (incurred|paid)
            - (no|without|zero|nil|free of|nothing for|exclusive of|not .. (add|bear|carry|charge|include|apply|subject to)) .. ($markup|addition*|fee)
            - (not|never) (be|) marked up
            - (that|this|the|such) (fee|charge) (is|are) waived
            - $markup ... (waived|prohibited|none|nil|not (be|) (allowed|permitted|payable|paid|apply))
            - (nothing|not anything) .. (added|on top|extra|more)
            - (add|adds|adding) nothing
            - (dollar for dollar|penny for penny)
            - (not|never) mark .. up
            - (bear|bears|carry|carries) neither
            - (without|no) (any|) (extra|addition|percentage)
            - (amount|sum|price) (actually|) (spent|paid|incurred|expended) ... (no more|only)
            - (only|just) .. (amount|amounts|sum|sums) .. (actually|really) (spent|paid|incurred|expended|outlaid)
            - (nothing|no more than) (beyond|above|but|) .. (outlay|cost)
            - (price|amount|sum|figure) (shown|) on .. (receipt*|invoice*)
            - no (percentage|percent) .. (added|on top)
            - (exact|same) (amount|sum|price)
            - (what|price|amount|sum) (the|that|) <sub> (itself|actually|) (paid|pay|pays|spend|spent|spends|incurred|was charged)
            - (what|whatever) (it|they) (cost|costs)
            - (straight|pure) pass through
          unless: ["(cost|costs|paid|pay|spent|incurred) (<sub>|) (plus $more|times|with <percent>|and (a|an|<percent>))", no fee (licence|license)]
      open:
        - means: a charge is added to expenses, with no figure
          by:
            - (cost|costs) (plus|together with) (a|an|its) .. (percentage|$markup)
            - (plus|together with|subject to|with) (a|an|its|the|<sub>) (reasonable|customary|standard|usual|prevailing|normal|then current) .. ($markup|fee|charge)
          unless: ["<percent>"]
      resembles:
        - (markup*|mark up*|marked up|handling (fee*|charge*)|cost plus $more)
        - (add|adds|added|adding) ... (fee|charge|$markup) ... $expenses
        - $expenses ... (cost|costs|paid|price) (<sub>|) (plus $more|times|multipl*)
        - $expenses ... (surcharge|uplift|multiplier)
        - (each|every|per) dollar ... <amount>

  insurance_gl_usd:
    label: General liability
    kind: amount
    question: >-
      What is the subcontractor's general liability limit for each occurrence? It is not the aggregate, nor any other
      policy's limit.
    cues:
      words:
        carries: carry|carries|maintain|maintains|is insured|insures
        each: per|each|every|any one|an|a|any single|a single|single|one|any
      between: [10000, 1000000000]
      about:
        - (general|gen|public|third party) (business|commercial|and products|) (liability|liab)
        - general (civil|) liability
        - (cgl|gl|commercial general|comprehensive general|commercial liability)
        - general (and|) (public|commercial) liability
      not_about:
        - (auto|autos|automobile*|automotive|vehicle*|motor|fleet|truck*|aircraft|aviation|drone|uas|marine|vessel|watercraft|hull)
        - (professional|design liability|errors|e and o|malpractice|(and|professional) indemnity|floater|inland|arts|abuse|liquor|bailee*|property insurance|cyber*|privacy|network|media|pollution|environmental|crime|fidelity|directors)
        - (umbrella|excess|workers|worker|workmen|employer*|<client> liability|builder* risk|equipment|cargo|transit|valuable papers|railroad)
        - (deductible*|self insured|retention|bond|not to exceed|(spending|funding|price|cost) (ceiling|cap|limit)|ceiling price|liability cap|total liability|limitation of liability|liquidated)
        - (umbrella|excess) ... (over|above) .. (general liability|cgl)
        - (<sub>|<firm>|party|its|total|aggregate) liability .. (not exceed|limited to|capped)
        - (data breach|dishonesty|fiduciary|garage*|hangar*|contents)
      perhaps: [insur*, liability (cover*|policy), bodily injury, occurrence]
      roles:
        the_subcontractors:
          assumed: true
          is: ["<sub> .. $carries"]
          is_not: ["<firm> (shall|will|must|also|itself|for its part|in turn|separately|) (itself|) $carries", <firm> own]
        each_occurrence:
          reach: figure
          is:
            - $each (single|separate|damage|loss|insured|) (single|damage|) (occurrence|occ|incident|event|accident|loss|claim|happening|mishap)
            - (occurrence|occ)
            - (combined single limit|csl|single limit)
          is_not:
            - (aggregate*|agg|annual*|in (all|total)|overall|(per|a|the|each|any one|policy) year|policy period|all (claims|occurrences))
            - aggregate (per|each) (occurrence|project|location)
            - (products|completed operations|advertising|adv|fire|medical|rented|per person|each person)
      open:
        - means: two limits are given side by side, and it is not plain which is for each occurrence
          by: [<amount> <amount> (per|each|) (occurrence|occ) (and|) (aggregate|agg)]
      resembles:
        - (general|public) liability ... (limit*|amount*)

  termination_notice_days:
    label: Termination notice
    kind: period
    unit: days
    question: >-
      How much notice must the firm give to end the agreement for convenience, without cause? It is 0 where the notice
      takes effect at once, and silent where the firm has no such right.
    cues:
      words:
        deal: agreement|release|ticket|articles|form|service|project|program*|retainer|commission|mandate|memorandum|subcontract|sub contract|contract|order|engagement|appointment|arrangement|relationship|authorization|deed|letter|work|services|it|this|things|job|assignment|po|sow|award|booking
        end: >-
          terminate|terminated|terminates|terminating|cancel|cancels|cancelled|canceled|cancelling|walk away|take .. back|pull the plug|disengag*|opt out|back out|step away|quit|sever|(drop|halt|cease|curtail|cut short) (the|this) $deal|dispense with|break off|(void|annul|break|kill|scrap|close out|call time on|put an end to) (this|the)|shut down|close down|rescind|revoke|discontinue|exit
          |(end|ends|ending|stop|stops|determine|close|close out|conclude|dissolve|withdraw|withdraw from|abandon|wind up|wind down|call off|recall|resile from|stop) (this|the|<firm>|<sub>|) .. $deal|stop early
          |(be|is) (ended|determined|stopped|withdrawn|revoked)|(bring|brought) ... to (an|a) (early|) (end|close)|(release|releasing|dismiss*|discharge) (the|) <sub>|(call|calling) .. off|wind .. (up|down)|part ways|pull out
        may: may|can|could|(has|have|reserves|reserve|retains|keeps) .. (right|option)|(is|are|be) (entitled|free|at liberty|permitted|allowed)
        either: either ..|(each|any|both|a) (party|side|parties|of <firm>|of <sub>|one)|<firm> or <sub>|<sub> or <firm>|the parties
        notice: notice|notification|notifying|warning|advance|beforehand|ahead|earlier|telling|heads up|word|saying so
      between: [0, 730]
      about: ["<period> (prior to|before) ... (termination|cancellation)", notice of (termination|cancellation), $end, termination, cancellation, terminable, cancellable, cancelable, for convenience, without cause]
      not_about:
        - (key (personnel|staff|person*)|substitut*|replac*|swap*|reschedul*|postpon*|not a (cancellation|termination)|(does|will) not (end|terminate|cancel) (this|the) $deal|audit*|inspect*|price (change|increase)|rate (change|increase))
        - (solicit*|compete|arbitrat*|deemed (delivered|given|received)|suspend*|suspension|pause*|stop work|lapse*|term ends|renew*|non renewal|nonrenewal|expir*|surviv*|extend*)
        - (policy|policies|insurance|insurer*|carrier*|underwriter*|broker*|coverage|certificate*) ... (cancel*|terminat*)
        - (receive|given|with) <period> .. notice of .. cancellation
        - (withdraw|cancel|change|move) (a|any|its) .. (request|address|visit)
        - (after|following|upon|on) (expiration or|expiry or|) termination ... <period>
        - (cancel*|terminat*) .. (policy|policies|insurance|coverage|meeting|session*|visit*|shift*|appointments|licence|license)
        - (unless|until) (sooner|earlier|) terminated
        - (after|following|from|upon|on|<period> of) (the|such|any|) (effective date of|date of|) (termination|cancellation|expiration)
      perhaps: ["(<firm>|$either) ... $notice", "$notice ... <firm>", "(convenience|(any|no|without) (reason|cause|fault)|at any time|at will|discretion)"]
      roles:
        for_convenience:
          reach: paragraph
          assumed: true
          is:
            - (convenience|convenient|at will|discretion|at (its|<firm>) (own|sole|) (option|election|pleasure))
            - no (reason*|cause|default|fault|grounds|justification) .. (needed|required|necessary|given)
            - (blameless|faultless|no fault)
            - (with or|) without .. (cause|reason*|fault|default|breach|explanation|explaining|grounds|justif*|why|blame)
            - without (having|needing|being required|being obliged) to .. (reason*|why|cause|explain*|justif*)
            - (nobody|no one|neither) ... (wrong|fault|default|breach)
            - chang* (of|its|<firm>) (mind|heart|plans)
            - (any|no|whatever|every) (business|commercial|stated|particular|given|) (reason|cause|fault|grounds)
            - or (for|) none
            - (its|<firm>) own (business|) (reasons|purposes)
            - reasons of (its|<firm>) own
            - (not .. need|need not|not .. (have|required|obliged) to) .. (reason*|why|cause|explain*|fault|breach|default|justif*)
            - (whether or not|regardless|irrespective|absent|even (if|though|where)) ... (default*|breach*|fault|cause|fail*|wrong)
            - (not|no|never|nothing) (in|at|is|any|be in|been in|has gone|done anything|) (default|breach|fault|wrong|amiss)
            - (for|with) cause or (for convenience|without)
            - (absence of|other than for|not (for|based on|due to|owing to)|independent* of|apart from|besides|in addition to|no such) .. .. (default|breach|fault|cause|failure)
            - <sub> not being (at fault|in (default|breach))
            - convenience or .. (default|cause)
            - (in|to be in) (its|<firm>|the) .. (interest|interests)
            - (whenever|when|as|because) (it|<firm>) (choose*|like*|wish*|please*|see*|want*|think*)
          is_not:
            - (cause|breach*|broken|breaks|default*|fail*|violat*|insolven*|bankrupt*|misconduct|negligen*|cure|cured|uncured|remed*|fault|unsatisfactor*|unsafe|poor performance)
            - not (cured|remedied|corrected) .. (breach|default)
            - (force majeure|appropriation*|appropriated|funding|debar*|non payment|nonpayment|unpaid|overdue|put .. right|make good|uncorrected|fix|fixed|mend*)
            - (if|where|when|in the event) ... <client> ... (terminated|cancelled|canceled|ends|terminates|cancels)
            - (if|where|when|should|in the event|upon) .. (<client>|prime contract|<firm> contract|main contract|head contract)
            - (mutual|mutually|by agreement|only (if|where|when|for|in the event))
          perhaps: ["(if|where|should|in the event|unless|when|only)"]
        the_firms_right:
          reach: paragraph
          subject: firm
          is:
            - (<firm>|$either) .. $may
            - (<firm>|$either) (may|can|shall|will) not .. $end ... (except|without|unless|less than|fewer than)
            - <firm> ... it $may .. $end
            - <firm> (does|do|shall|will) not need .. to $end
            - ($end|terminable|cancellable|cancelable|termination) ... by (the|) (<firm>|$either)
            - (<firm>|$either) (need|needs|gives|give|shall give|must give|will give|terminates|ends|cancels|wants|decides|wishes|right)
            - (<firm>|$either) .. (want|wants|wish|wishes|decide|decides|elect|elects|choose|chooses) to $end
            - $notice .. (from|by) (the|) (<firm>|$either)
            - (giving|telling|notifying|sending) (the|) <sub>
            - <sub> (is|are|be) entitled to .. <period>
            - (<firm>|$either) (on|upon|with) <period>
          is_not:
            - (<sub>|<client>) (also|alone|only|likewise|for its part|however|) $may
            - (<sub>|<client>) $may ... $end
            - $notice .. (from|by) (the|) <sub>
            - (belongs to|reserved to|open to|rests with) (the|) <sub>
            - (terminated|cancelled|canceled|ended|terminable|termination) .. by (the|) (<sub>|<client>)
            - <sub> ((need|needs) (only|to|) give|gives|give|shall give|must give|will give|terminates|ends|cancels|wants|decides|wishes|right)
            - (<firm>|$either) (may|can|shall|will|has|have|does) (not|no|never) .. (right|$end)
            - (neither|no) (party|side) .. $may
        ends_the_deal:
          assumed: true
          reach: paragraph
          is: [$end, termination, cancellation, "(this|the) $deal"]
        as_notice:
          assumed: true
          figures_only: true
          reach: figure
          is:
            - <period> .. $notice
            - $notice .. (of|at least|than|is|period) .. <period>
            - <period> (before|prior|later|after .. (notice|notif*|writ*|tell*|told))
            - (effect|effective) .. <period>
            - $end ... (on|upon|with|giving|gives|give) (at least|not less than|no less than|) (the|) <period>
            - (convenience|without cause) <period>
          is_not:
            - (within|has|have) <period> (to|of|after|in which|from)
            - (pay|paid|pays|submit*|deliver*|return*|invoice*|bill*) ... within <period>
            - (within|inside) <period>
            - (first|initial|after|for) <period> (of the|the)
            - <period> (period|) (immediately|) (after|following) .. (termination|cancellation|expiry|expiration)
            - <period> (of|) (compensation|fees|pay|salary)
            - (remain*|continue*) in (full force and|) (effect|force) for <period>
            - (term|period|continue*|runs|run|lasts) (of|for) (a period of|) <period> (from|unless|commencing|beginning)
      in_words:
        - value: 0
          by:
            - $end ... (immediate*|forthwith|at once|on the spot|same day|instant*|without (prior|advance|any|) notice)
            - immediately .. $end
            - $notice ... $end .. (on|upon) (delivery|receipt|service)
            - (effective|effect) .. (on|upon|when|as soon as|the moment|the day) ... (notice|receipt|deliver*|given|sent|received|receives)
            - $end ... (on|upon|by|with) (giving|delivering|sending|serving|providing|) (a|) (prior|) (written|) notice
          unless: ["$end ... <period>", "notice ... <period>"]
      resembles:
        - $may ... $end
        - $end ... (convenience|without cause|reason|at will|any time|discretion|option)
        - (convenience|without cause|reason|at will|any time|discretion|option) ... $end
        - (termination|cancellation) .. (convenience|without cause)
        - <firm> $may ... (convenience|without cause|(any|no) reason|at will)

  records_retention_months:
    label: Records retention
    kind: period
    unit: months
    question: For how long must the subcontractor keep its records open to audit?
    cues:
      words:
        records: >-
          record|records|recordkeeping|books|ledger*|timesheet*|time (sheets|cards|logs|entries)|timecards|receipts|accounts|payroll*|(time|labor|job|work|m) tickets|daybooks
          |(billing|claim|job) file|paperwork|(billing|invoice|cost) (backup|back up)|vouchers|documentation|(cost|billing|job|project|financial|accounting|supporting|time) (files|data|documents|papers|evidence)
        audit: audit|audits|audited|auditor*|auditing|auditable|examin*|inspect|(for|to) .. inspection
        keep: keep|keeps|kept|retain*|retention|preserv*|maintain*|hold|holds|held|store*|save*|filed|on file|archiv*|available|open|hang on
      between: [3, 600]
      about: [$records, $audit]
      not_about:
        - (confidential*|secret*|disclos*|warrant*|guarantee*|defect*|insurance|policy|coverage|solicit*|compet*|poach*|conflict*)
        - (not|never) (be|) $keep ... (more|longer) than
        - (pupil|student|patient|employee) (records|data)
        - $records (is|are) due
        - audit report*
        - (in|strict) confidence
        - (samples|specimens|footage|recordings|personal (data|information)|medical|exposure|training|safety|backups|tapes|consent forms)
        - (destroy*|delete*|wiped|erase*|shred*) .. (within|no later)
        - <firm> (shall|will|must|) $keep .. (its|<firm>) own
      perhaps: ["(keep|keeps|kept|retain*|retention|preserv*|on file|archiv*|store*|save*)"]
      roles:
        kept_so_long:
          assumed: true
          figures_only: true
          reach: figure
          is:
            - (for|until|through*|during|least|minimum of|than|period of|up to|plus) (a|the|) (period of|further|full|minimum of|) <period>
            - ($keep|$records|$audit|period) (is|of|) <period>
            - <period> (after|from|following|beyond|past|post|thereafter|retention)
          is_not:
            - <period> (prior|advance|) (written|) notice
            - (every|each|once|per|preceding|previous|prior|last) (in|consecutive|) <period>
            - intervals of .. <period>
            - <period> (period|) (preceding|before|prior)
            - within <period> (of|after) .. (request|demand|notice|audit)
            - once in any <period>
            - (over|for|in) the next <period>
      resembles:
        - $keep ... $records ... (as long as|period required|required by|in accordance with|far)
        - $records ... $keep ... (as long as|period required|required by|until)

  ip_transfer:
    label: Ownership of work product
    kind: choice
    options:
      assignment: assignment
      licence: licence
      none: kept by the subcontractor
    question: >-
      Who gets the work product? assignment: the firm or its client owns it. licence: the subcontractor keeps it and
      grants a right to use it. none: the subcontractor keeps it and grants nothing.
    cues:
      words:
        us: (the|) (<firm>|<client>)
        sub: (the|) <sub>
        rights: right* title|title|ownership|copyright*|intellectual property|ip|ipr|all rights|every right|entire right|all .. rights
        work: >-
          work product*|deliverable*|drawings|reports|documents|designs|code|software|data|results|inventions|plans|model|models|recordings|images|photos|video*|films|maps|studies|analyses|logs|content|findings|artwork|text|pictures|databases|records made
          |specifications|calculations|photographs|output*|instruments of service|everything|anything|whatever|works|the (materials|work)
        made: authors|writes|write|prepared|produced|created|developed|made|generated|delivered|authored|written|conceived|produce*|create*|make|makes|prepare*|develop*
        licence: licence|license|licences|licenses|licensed|(right|rights|permission|leave) (to|of) (use|copy|reproduce|make use|run|operate|publish|display|show|screen|print|adapt|distribute)|(use|usage) rights
        older: pre existing|preexisting|background|(owned|held|had|developed|created) (before|prior)
        and_the_new: $older ... (and|together with|including|also) ... $made .. (under|during|while|in performing|for this)
        sole: (sole|exclusive|sole and exclusive|absolute|own|)
      about: ["(copyright*|intellectual|ip|ipr|authorship|all (its|) rights|every right|proprietary rights|moral rights|patent*)", $work, $made, for hire, <sub> (hereby|irrevocably|) assigns, $and_the_new, "$sub .. (remain*|stay*|is|be) (the|) $sole owner"]
      perhaps: [$rights, $licence, "(own|owns|owned|owner|property|materials|files)"]
      roles:
        of_the_work:
          assumed: true
          is:
            - $made .. .. (under|hereunder|pursuant|in (the|) (performance|course|services)|in performing|for $us|for (this|the) (job|project))
            - (work product*|deliverable*|copyright*|all rights|right title)
      not_about:
        - (pre existing|preexisting|background|prior|existing|previously|beforehand|already|know how|third party|open source)
        - not part of (the|this) .. ($work|job)
        - (owned|held|had|developed|created|built|wrote|made) .. (before|prior|independently|outside|ago|earlier)
        - (retain*|keep*|own|owns|reserve*) ... $older
        - ($older|know how|methodolog*) .. .. (property of $sub|$sub $sole (intellectual property|property))
        - (developed|created|owned|acquired) (by $sub|) (prior to|before|independently|outside)
        - (overhear*|learn|learns|told) ... (stays|remains)
        - <client> (materials|data)
        - (own|owns) ... (they|it|$us) (supply|supplies|provide|provides|furnish|furnishes)
        - <firm> (materials|data|property) (remain*|stay*)
        - owner of (the|) (<firm>|<client>) (materials|data)
        - <sub> (own|) (processing|general|standard|proprietary|commercial) software
        - (its|<sub>) (own|proprietary|general|standard|underlying|internal) (tools|methods|methodolog*|templates|software|libraries|library|processes|techniques)
        - equipment .. owned
        - <sub> (hereby|irrevocably|) assigns ... .. (warrant*|receivable*|liens|leases|claims|personnel|staff)
        - (that|this|the) (right|risk|cost|decision|choice) (is|shall be)
        - (warrant*|receivable*|liens|leases|parts|goods|spares|scrap|salvage|fees|expenses|cost)
        - (assign|assigns|assigned|transfer*) .. (personnel|staff|employees) to
        - (personnel|staff|employees) .. (assigned|remain*)
        - (except|excluding|other than|save) ... (owned|property|background)
        - (tools|toolkit*|methods|methodolog*|templates|equipment|sensors|instruments used|hardware|trademark*|logo*|confidential information|premises|samples)
        - (furnished|supplied|provided|lent|loaned) (by $us|to $sub)
        - (professional|business|driver*|state|valid|required|necessary|contractor*|engineering) $licence
        - (permits|certification*|licensure|royalt* and)
        - (indemnif*|defend*) ... infring*
        - (assign*|transfer*) (this|the) (agreement|subcontract|contract|order)
        - (licence|license) fees
      in_words:
        - value: assignment
          outranks: [licence]
          by:
            - (assigns|assign|assigned|assigning|transfers|transfer|transferred|transferring|conveys|convey|conveying|sells|grants|gives|hands|hand over|relinquish*|cede*|surrender*|quitclaim*) ... $rights
            - (assigns|assign|transfers|conveys|cedes|deeds|sign* over|turn* over|make* over) ... (to|unto) $us
            - (sign*|make*|hand*) over ... $rights
            - (absolute|outright|full|complete|present) (assignment|transfer|conveyance) of .. $rights
            - (pass|passes) with ... $rights ... to $us
            - (is|are|be|become|becomes) $us $sole (intellectual property|ip|copyright)
            - (assigned|transferred|conveyed|signed over|made over) .. to $us
            - to $us as (its|their|<firm>) $sole (property|own)
            - $rights ... (pass|passes|vest|vests|vested|transfer|transfers|go|goes|rest|rests|reside*|lie|lies) .. (to|in|with) $us
            - title to ... (is|be) in $us
            - (belong|belongs|vest|vests|vested) (together with|) .. (to|in) $us
            - (deeded|ceded|given|go|goes|pass|passes|passed|handed over|turned over|surrendered|relinquished) (to|into) $us ... (copyright*|ownership|intellectual|all rights)
            - (into|in|under|for) $us $sole ownership
            - into the .. (property|ownership) of $us
            - (is|are|be|become|becomes|deemed|remain|remains) .. (the|) $sole property of $us
            - (is|are|be|become|becomes) $us ($sole property|own)
            - (is|are|be|become|becomes) .. $us owned
            - owned .. by $us
            - $us (shall|will|alone|solely|exclusively|) (own|owns) (all|the|every*|any*|what*|it|them|each|outright|$work)
            - $us (shall be|will be|is|becomes|become) (the|) $sole (owner|author)
            - $us (shall|will|) (have|has|hold|holds|take|takes|acquire*|get|gets|receive*) .. (title|ownership|copyright*)
            - (work|works|made) for hire
            - $us (is|are) (their|its) $sole (owner|author)
            - <sub> .. assigns (to|) (it|them|$us) .. (rights|interest)
            - (ownership|ip|work product|deliverables) (assigned|assignment|full assignment)
          unless:
            - (not|never|neither|nor|no) (be|is|are|hereby|such|) (assign*|transfer*|convey*|pass|passes|vest*|belong*|acquire*)
            - (nothing|no (title|ownership|right*|copyright*|provision|part)) ... (assign*|transfer*|convey*|pass|passes|vest*|acquire*)
            - (not|no|nothing|none) .. .. (work|works|made) (made|) for hire
            - $us .. (not|no) .. (own|title|ownership)
            - (assign*|transfer*|convey*|grants|gives) .. (to|) (the|) (<firm>|<client>|) (a|an|only a) ... (non exclusive|nonexclusive|$licence)
            - (assign*|transfer*|convey*) .. to $sub
            - whether ... (owned|assigned|belong*) ... or .. licensed
            - (assign*|transfer*) (this|the|its) (agreement|subcontract|contract|order|obligations|duties)
            - no .. (right|rights|title|ownership) ... (is|are|shall be) (assigned|transferred|conveyed)
            - $us .. own .. (copies|copy|media|paper|drives|disks)
            - (copies|copy|media|paper) .. (is|are|be|become|becomes|belong*) ... $us
        - value: licence
          outranks: [none]
          by:
            - (grant|grants|granted|give|gives|gets|get|receive*|has|have|assigns|hold|holds|enjoy*) ... $licence
            - $licence ... (is|are) (hereby|) (granted|given)
            - (licenses|licences|license|licensed) .. (to $us|$work|$us)
            - $us .. (may|can|is free to|are free to|is permitted to) .. (use|copy|reproduce)
            - (perpetual|irrevocable|exclusive|nonexclusive|royalty free|paid up) .. $licence
          perhaps: ["$us (may|can) ... (use|copy|reproduce) .. $work"]
          unless:
            - (no|nor|without) (any|other|such|right or|right title or|express or implied|) $licence
            - (not|nothing|never|neither|nor) (be|is|are|hereby|herein|here|otherwise|) (grant*|give*|confer*|use|copy|reproduce|licensed)
            - (nothing|no) ... (grant*|give*|confer*|convey*) .. $licence
            - no .. $licence ... (is|are) (hereby|) (granted|given)
            - $us .. (grant|grants|gives|licenses) .. $sub
            - $sub (shall|will|may|) (gets|get|receives|receive|has|have|retains|retain|keeps|keep|is granted) (only|back|) (a|an|the) ... $licence
            - (keeping|retaining|reserving) .. (a|an) ... $licence
            - (can not|could not|may not|not capable of being|incapable of being) (be|) (assigned|pass|vest|transferred) ... ... $licence
            - (incorporat*|embed*|includ*|contain*|uses) ... $older ... $licence
            - $licence .. (such|any|its|those|<sub>) $older
            - $licence back
        - value: none
          by:
            - $sub (shall|will|alone|) (retain*|keep*|own|owns|reserve*|hold|holds) .. ($rights|$work|all|everything)
            - $sub (shall be|is|remains|will remain|shall remain) (the|their|its) $sole (owner|author)
            - (remain*|stay*|rest|rests|vest|vests|vested|belong|belongs|reside*) .. (with|in|to) $sub
            - (is|are|be|remain*|stay*) .. (the|) $sole property of $sub
            - (is|are|be|remain*|stay*) $sub $sole (property|intellectual property)
            - (is|are|be|remain|remains|stay|stays) .. $sub owned
            - (form|forms|become|becomes|is|are) part of $sub (intellectual property|ip)
            - $sub continues (as|to be) (the|their|its) owner
            - $us .. (acquire*|get|gets|receive*|obtain*) no (ownership|title|rights)
            - (owned|retained|reserved) .. (by|to) $sub
          perhaps: ["$rights .. (with|in) $sub", "(holds|holding|holder of|owner of|proprietor of) ... $rights ... $sub"]
          unless:
            - (no|not|nothing|never) .. (retain*|keep*|own|remain*|reserve*)
            - not <sub> owned
            - incorporat* ... ... owned by $sub
            - (retain*|keep*) .. (no|copy|copies|records|books|timesheets|receipts|confidential|insurance)
            - (retain*|keep*|hold*) ... (<period>|confiden*|secure|safe|audit*)
      open:
        - means: what the subcontractor keeps may include the work made under this agreement
          by: [$and_the_new]
          unless: ["(assign*|belong* to $us|property of $us)"]
      resembles:
        - (copyright*|intellectual property|work product) ... (own*|title|belong*|property of|vest*|right to)
        - (own|owns|owned|ownership|title) ... (copyright*|intellectual property|work product|deliverable*)
        - (<firm>|<client>) ... (copyright*|intellectual property|ip)
        - $work ... (belong*|owned|ownership|property of|title)
        - (own|owns|ownership of|title to) .. $work
        - ($work|$made) ... (property|<firm> own|rights|keep|keeps|use|reuse)
        - (title|ownership|copyright*) ... (<firm>|<client>|<sub>)
        - <sub> .. assigns
        - (copyright*|intellectual property|$work) ... (assigned|assigns|for hire)
        - intellectual property ... (<firm>|<client>)

  rate_lines:
    label: Labour rates
    kind: rates
    question: >-
      What is the rate of each labour category? Equipment, mileage and overtime premiums are not labour rates.
    cues:
      about: ["(rate|rates|fee|fees|price|prices|pricing|hourly|charges|compensation|labor|labour|billed|(bill|bills|charge) by|per hour|per day)"]
      perhaps: ["(pay|paid|payment|compensat*|budget)"]
      not_about:
        - (overtime|ot|premium|surcharge|adder|add|saturday*|sunday*|night|nights|differential|double time|after hours|out of hours|weekend*|holiday*|call out|callout|standby|emergency)
        - (mileage|per diem|meals|lodging|subsistence|allowance|travel|rental|rent|rents|hire|mobiliz*|mobilis*)
        - (damages|penalt*|forfeit*|prevailing wage*|backcharg*|back charg*|charged back|chargeback|delay|late|drops|deduct*|reduc*|credit|cap|capped|not to exceed|in all|living wage*|minimum wage*|total|subtotal|budget|retainer|insurance|liability|deductible)
      roles:
        labour:
          is:
            - (manager*|mgr|director*|principal*|partner*|president|executive*|officer*|lead|leads|leader*|chief|boss|hand|hands|tester*|supervisor*|superintendent*|foreman|foremen)
            - (engineer|engineers|engr|architect*|surveyor*|planner*|designer*|drafter*|draftsman|draughtsman|estimator*|scheduler*|inspector*|modeler*|modeller*)
            - (analyst*|consultant*|advisor*|adviser*|specialist*|expert*|scientist*|researcher*|geologist*|biologist*|ecologist*|chemist*|economist*|statistician*|hygienist*)
            - (technician*|tech|technologist*|assistant*|associate|associates|coordinator*|administrator*|clerk*|clerical|secretary|intern|interns|trainee*|apprentice*|aide)
            - (developer*|programmer*|writer*|editor*|producer*|artist*|photographer*|translator*|interpreter*|trainer*|instructor*|facilitator*|auditor*|accountant*)
            - (attorney*|lawyer*|counsel|paralegal*|nurse*|physician*|therapist*|guard|guards|agent*|representative*|reviewer*|strategist*)
            - (operator*|pilot*|driver*|diver*|laborer*|labourer*|helper*|worker*|journeyman|electrician*|plumber*|carpenter*|welder*|mechanic|mechanics|fitter*|installer*|crew|staff|personnel|labor|labour)
          is_not:
            - (non labor|non labour|equipment|plant|machine*|rig|rigs|truck*|van|vans|vehicle*|car|boat*|workboat|vessel|barge|trailer*|crane|lift|excavator|loader|backhoe|dozer|generator|compressor|pump*)
            - (drone|uav|uas|aircraft|camera*|booth|dehumidifier*|heater*|fan|fans|blower*|chipper|router|mill|lathe|printer|saw|array|projector*|usage|compute|kit|kits|meter|meters|gauge*|sensor*|analyzer|analyser|scanner|logger|instrument*|tool|tools|rover|station|gps|radar|device*|unit|set|rack|chamber)
            - (software|license|licence|licenses|licences|subscription|hosting|server*|storage|workstation|computer|plotter|printing|prints|copies|room|cabin|studio|facility|materials|supplies|fuel)
      open:
        - means: the price is left to an order or a statement of work that is not here
          by:
            - (rates|fees|fee|prices|price|pricing|compensation|charges|budget|amounts) ... (in|under|by) (the|each|a|an|any|such) (applicable|relevant|respective|executed|signed|) (statement* of work|sow|scope of work|(task|work|service|purchase) (order|orders|authorization*|statement*)|order form|project (addendum|schedule))
            - (statement* of work|sow|scope of work|(task|work|service) (order|orders|authorization*)) ... (set forth|specify|specifies|state|states|include|contain*|describe*) ... (rates|fees|prices|pricing|compensation|budget)
          unless: ["<amount>", "(this|terminat*|dispute*) (statement of work|sow|(task|work|service|purchase) (order|authorization))", "(below|above)"]
        - means: the rates are not given here
          by:
            - (rates|fees|prices) ... (to be|will be|shall be) (agreed|negotiated|determined|provided|supplied|confirmed)
            - (<sub>|its|the) (then current|current|standard|published|prevailing|usual|customary) .. (rates|rate (card|schedule|sheet)|price list|fee schedule)
            - (rates|fees|prices) ... (in|per) (the|<sub>|its) .. (proposal|quotation|quote|rate card|fee schedule|rate schedule|rate sheet)
          unless: ["<amount>", "(below|above|following|attached|exhibit|schedule (1|a)|mileage|irs|interest|overtime|not|no)"]
      instead:
        - means: a fixed fee
          by:
            - (fixed|lump sum|flat|all in|firm|stipulated) ... <amount>
            - <amount> .. (fixed|lump sum|flat|all in)
            - (fee|price|sum) (of|is) <amount>
          unless: ["(insurance|liability|damages|late|deductible)"]
      resembles:
        - (hourly|daily|day|billing|labor|labour) (rate|rates)
        - (per|by the|an) hour
        - time and materials
        - (fee|fees|price|compensation) (is|are|of|) <amount>
