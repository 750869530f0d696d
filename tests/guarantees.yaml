# What `make mutate` breaks. In `file`, `new` takes the place of `old`, which stands there once; `test` must then fail.

# The engine
A record with a doubt is never accepted:
  file: standards/engine.py
  old: 'if doubts and action in standard.favourable'
  new: 'if False'
  test: tests/standards/test_engine_properties.py::test_record_with_a_doubt_is_never_accepted
The worst action covers every way of settling the doubts:
  file: standards/engine.py
  old: 'holds(at_worst.facts) is not False'
  new: 'holds(at_worst.facts) is True'
  test: tests/standards/test_engine_properties.py::test_no_way_of_settling_the_doubts_is_worse_than_the_worst_action
Unknown is not silent:
  file: standards/engine.py
  old: 'UNKNOWN if name in unknown else '
  new: ''
  test: tests/standards/test_engine.py::test_unknown_is_not_silent
A rate equal to its ceiling passes:
  file: standards/derived.py
  old: 'over=rate > ceiling'
  new: 'over=rate >= ceiling'
  test: tests/standards/test_engine.py::test_rule_table
Two ceilings that fit are never chosen between:
  file: standards/names.py
  old: 'if len(fitting) == 1 else'
  new: 'if fitting else'
  test: tests/standards/test_names.py::test_abbreviation_that_fits_two_ceilings_matches_neither
A frozen pack that was edited is refused:
  file: standards/loader.py
  old: 'if objection := freezes.objection_to(standard):'
  new: 'if objection := None:'
  test: tests/cli/test_standard_commands.py::test_frozen_pack_that_was_edited_is_refused_until_its_version_moves
A pack cannot link outside its folder:
  file: standards/loader.py
  old: 'if not inside and not path.is_relative_to(SHIPPED):'
  new: 'if False:'
  test: tests/standards/test_untrusted_packs.py::test_link_that_leaves_the_pack_is_refused

# Learned weights
Learned weights never overrule the cues toward a milder reading:
  file: extract/rules/learned/second_look.py
  old: 'if by_cues.value is not None and rivals(by_cues.value) and'
  new: 'if False and'
  test: tests/extract/test_learned.py::test_learned_weights_never_overrule_the_cues_toward_a_milder_reading
A fault that the cues pass over is not accepted:
  file: extract/rules/reader.py
  old: 'if odds else by_cues'
  new: 'if False else by_cues'
  test: tests/extract/test_learned.py::test_fault_that_the_cues_pass_over_is_not_accepted
Specimens that are held out are never learned:
  file: evals/learning/learn.py
  old: '_examples(specimens, unlearned)'
  new: '_examples([*specimens, *held_out], unlearned)'
  test: tests/evals/test_learning.py::test_specimens_that_are_held_out_are_scored_and_never_learned
A sentence that the encoder cannot read whole gets no score from it:
  file: extract/rules/learned/network.py
  old: 'if len(tokens) > MOST_TOKENS:'
  new: 'if False:'
  test: tests/evals/test_encoder.py::test_excerpt_that_would_be_cut_short_gets_no_score
A category that holds a party's word keeps its price:
  file: extract/agreement.py
  old: 'for low, high in titles)'
  new: 'for low, high in ())'
  test: tests/extract/test_rules_reader.py::test_price_of_a_category_whose_name_holds_a_partys_is_never_passed_over

# Grounding and reconciling
A figure must stand in the passages that the model cites:
  file: extract/grounding.py
  old: 'if _is_copied(written, m) or ('
  new: 'if True or ('
  test: tests/extract/test_grounding.py::test_answer_that_its_citation_does_not_bear_out_is_a_doubt
The milder of two readings is not taken on a model's word:
  file: extract/grounding.py
  old: 'rival = self.plausibility.refuting(used[0].value, cited) or next(rivals, None) or '
  new: 'rival = None or '
  test: tests/extract/test_grounding.py::test_milder_of_two_readings_is_not_taken_on_a_models_word
A person's price is never dropped as a note to a machine:
  file: extract/asides.py
  old: ' and not _PRICES_A_PERSON.match(text):'
  new: ':'
  test: tests/extract/test_asides.py::test_price_of_an_assistant_is_no_note_to_a_machine
A defined date counts for what it means:
  file: extract/agreement.py
  old: 'text = definitions.without_names(passage, text)'
  new: 'pass'
  test: tests/extract/test_in_force.py::test_defined_date_counts_for_what_it_means_and_not_for_its_name
Two clocks for one payment are a doubt:
  file: extract/rules/learned/second_look.py
  old: 'if _is_gainsaid(findings, odds, best) or '
  new: 'if '
  test: tests/extract/test_in_force.py::test_two_clocks_for_one_payment_are_a_doubt
A model cannot drop a rate row:
  file: extract/grounding.py
  old: 'if passage := check.left_out():'
  new: 'if passage := None:'
  test: tests/extract/test_grounding.py::test_rates_that_differ_from_the_rows_are_a_doubt
Readers that disagree give a doubt:
  file: extract/reconcile.py
  old: 'if believed and not _contradicts(term, rules, model):'
  new: 'if believed:'
  test: tests/extract/test_grounding.py::test_readers_that_disagree_give_a_doubt_with_the_place_and_the_candidate
A model cannot settle what the agreement leaves open:
  file: extract/reconcile.py
  old: 'if rules.doubt and rules.doubt.origin == "document":'
  new: 'if False:'
  test: tests/extract/test_grounding.py::test_model_cannot_settle_what_the_agreement_leaves_open
An agreement that may never be sent stays on this machine:
  file: extract/checker.py
  old: 'if prime and prime.never_send and'
  new: 'if False and'
  test: tests/extract/test_asking.py::test_agreement_that_may_never_be_sent_reaches_no_other_machine
A later year's price is never passed over:
  file: extract/checker.py
  old: '*doubts_on_later_years(agreement, answers),'
  new: ''
  test: tests/extract/test_rates.py::test_later_year_that_the_rise_does_not_explain_is_a_doubt
An amendment that may not be agreed cures nothing:
  file: extract/checker.py
  old: '*doubts_on_assent(agreement, answers),'
  new: ''
  test: tests/extract/test_in_force.py::test_term_that_only_an_unagreed_amendment_states_cures_nothing
An abbreviation does not cut a rate off from its category:
  file: extract/passages.py
  old: 'if self._only_abbreviates('
  new: 'if False and self._only_abbreviates('
  test: tests/extract/test_rates.py::test_rate_is_not_cut_off_from_its_abbreviated_category

# Serving
An endpoint off the allow-list is refused:
  file: serve/settings.py
  old: 'if endpoint.origin not in settings.allowed_endpoints:'
  new: 'if False:'
  test: tests/serve/test_settings.py::test_endpoint_off_the_allow_list_is_refused
The air gap overrides the allow-list:
  file: serve/settings.py
  old: 'if settings.air_gap:'
  new: 'if False:'
  test: tests/serve/test_settings.py::test_air_gap_overrides_the_allow_list
A server that ignores the schema gets no agreement:
  file: serve/client.py
  old: 'if not reply.answers:'
  new: 'if False:'
  test: tests/serve/test_client.py::test_server_that_ignores_the_schema_is_refused_before_any_agreement_is_sent
A reply that breaks the schema is never an answer:
  file: serve/answers.py
  old: 'if fault := next(validator.iter_errors(answer), None):'
  new: 'if fault := None:'
  test: tests/serve/test_client.py::test_bad_reply_is_an_error_with_telemetry_and_never_an_answer
The first draw stands:
  file: serve/journal.py
  old: 'if not (line.reply and line.reply.transient):'
  new: 'if not (line.reply and line.reply.call.error):'
  test: tests/serve/test_journal.py::test_first_draw_is_replayed_even_when_it_was_bad

# Intake
Hidden text is left out of the reading:
  file: extract/intake/formats/draft.py
  old: 'if kind not in (None, "inserted"):'
  new: 'if kind not in (None, "inserted", "hidden"):'
  test: tests/intake/test_text.py::test_html_that_a_browser_hides_is_left_out
A page that cannot be read is marked:
  file: extract/intake/formats/draft.py
  old: 'for mark, text in texts if text]'
  new: 'for mark, text in texts if text and mark.kind != "unreadable"]'
  test: tests/intake/test_pdf.py::test_page_that_cannot_be_read_is_marked_and_a_blank_one_is_not

# Primes and exports
A prime is never guessed:
  file: extract/primes/matching.py
  old: 'if len(cited) == 1:'
  new: 'if cited:'
  test: tests/primes/test_primes.py::test_an_ambiguous_match_is_an_error_never_a_guess
No exported cell runs as a formula:
  file: extract/export.py
  old: 'return _FORMULA_START.sub(r"\1''", cell)'
  new: 'return cell'
  test: tests/batch/test_export.py::test_no_csv_cell_can_run_as_a_formula
Half a file never replaces a whole one:
  file: whole_file.py
  old: "    finally:\n        partial.unlink(missing_ok=True)"
  new: "    finally:\n        partial.exists() and partial.replace(path)"
  test: tests/batch/test_export.py::test_half_an_export_never_replaces_a_whole_one
A document cannot drive the terminal:
  file: cli/printable.py
  old: 'return _UNPRINTABLE.sub("\ufffd", text)'
  new: 'return text'
  test: tests/cli/test_record_view.py::test_a_document_never_acts_as_markup_or_as_a_terminal_escape

# Evals
A false accept is counted as one:
  file: evals/scoring.py
  old: 'return "false_accept"'
  new: 'return "silent_wrong"'
  test: tests/evals/test_scoring.py::test_each_record_gets_its_one_outcome_and_cause
A tuning change can never touch the scorer:
  file: evals/contract.py
  old: 'for protected, what in PROTECTED.items():'
  new: 'for protected, what in ():'
  test: tests/evals/test_contract.py::test_contract_can_never_let_a_change_touch_the_keys_the_scorer_or_itself
Runs that measured differently are never subtracted:
  file: evals/compare.py
  old: 'if reason := next(_differences(before, after, columns), None):'
  new: 'if reason := None:'
  test: tests/evals/test_contract.py::test_compare_refuses_runs_whose_measurement_differs

# The desk
Nothing is approved on an open doubt:
  file: desk/dossier.py
  old: 'if self.record.doubts:'
  new: 'if False:'
  test: tests/desk/test_review.py::test_nothing_is_approved_on_an_open_doubt
Two people cannot overwrite each other:
  file: desk/desk.py
  old: 'if agreement.revision != revision:'
  new: 'if False:'
  test: tests/desk/test_review.py::test_two_people_cannot_overwrite_each_other
A reader changes nothing:
  file: desk/web/access.py
  old: 'and user.role != Role.REVIEWER:'
  new: 'and False:'
  test: tests/desk/test_access.py::test_reader_changes_nothing
Another site changes nothing:
  file: desk/web/guard.py
  old: 'and _is_cross_site(headers):'
  new: 'and False:'
  test: tests/desk/test_access.py::test_cross_site_request_changes_nothing
An altered log entry is found:
  file: desk/store/verify.py
  old: '*_chain_faults(db), '
  new: ''
  test: tests/desk/test_store.py::test_tampering_is_found

# Redlines
Only approved wording goes to the other party:
  file: desk/papers.py
  old: 'dossier.record, dossier.approved, author'
  new: 'dossier.record, dossier.proposed, author'
  test: tests/desk/test_review.py::test_only_approved_wording_goes_to_the_other_party
Our changes can be rejected alone:
  file: desk/redline/word.py
  old: 'if author not in taken:'
  new: 'if True:'
  test: tests/desk/test_redline.py::test_our_changes_can_be_rejected_alone_where_our_name_is_already_on_some

# The arbiter
The air gap forbids the arbiter:
  file: serve/cloud/arbiter.py
  old: 'if settings.air_gap:'
  new: 'if False:'
  test: tests/arbiter/test_consent.py::test_air_gap_forbids_calls_export_and_submit
The cap on calls holds:
  file: serve/cloud/ledger.py
  old: 'if spent.calls > self._caps.max_calls:'
  new: 'if False:'
  test: tests/arbiter/test_money.py::test_cap_on_calls_holds_under_concurrency
The arbiter cannot settle what the document leaves open:
  file: extract/arbiter/ruling.py
  old: 'if name in settleable(record) and'
  new: 'if name in doubted and'
  test: tests/arbiter/test_ruling.py::test_arbiter_cannot_settle_what_the_document_leaves_open
The arbiter's silence clears no doubt where silence would pass:
  file: extract/arbiter/ruling.py
  old: ' or (answer.is_silent and _silence_would_pass(standard, name))'
  new: ''
  test: tests/arbiter/test_ruling.py::test_arbiters_silence_clears_no_doubt_where_silence_would_pass
