/* A term hides the fields that are OutOfSync with no rule at all, and not with that term alone. So
 * a change that two rules hide is held against both. */
#include "normalizers/argocd/audit.h"

#include "normalizers/argocd/explain.h"
#include "normalizers/rules/rules.h"
#include "src/base/escape.h"

#include <stdlib.h>

static const Cause hides_cause = {"hides-real", "an ignore rule hides a real change now"};
static const Cause wide_cause = {"too-wide", "an ignore rule is wider than it need be"};
static const Cause unused_cause = {"matches-nothing", "an ignore rule matches nothing"};

typedef struct {
    Term term;
    Text application;
    bool selects, matches;
    bool takes_any_value; /* it would still match if the value were changed */
    bool hides_real;
    VECTOR(SyncObject) hidden;
} Review;

struct Audit {
    Report *report;
    Rules *packs; /* real is what `diff` finds without the user's rules */
    VECTOR(Review) reviews;
};

Audit *audit_new(Report *report) {
    Audit *audit = memory_new(1, sizeof *audit);
    audit->report = report;
    audit->packs = rules_new(NULL);
    return audit;
}

void audit_free(Audit *audit) {
    if (!audit)
        return;
    for (size_t i = 0; i < audit->reviews.count; i++)
        free(audit->reviews.items[i].hidden.items);
    free(audit->reviews.items);
    rules_free(audit->packs);
    free(audit);
}

static Review *review_of(const Audit *audit, const Term *term) {
    for (size_t i = 0; i < audit->reviews.count; i++) {
        const Term *known = &audit->reviews.items[i].term;
        if (known->rule == term->rule && known->item == term->item)
            return &audit->reviews.items[i];
    }
    return NULL;
}

void audit_add_terms(Audit *audit, const Rules *rules, Text application) {
    Terms terms = {0};
    rules_list_terms(rules, &terms);
    for (size_t i = 0; i < terms.count; i++)
        if (terms.items[i].kind != TERM_KNOWN_TYPE && !review_of(audit, &terms.items[i]))
            VECTOR_PUSH(audit->reviews) = (Review){terms.items[i], .application = application};
    free(terms.items);
}

static const char another_value[] = "\n(another value)";

static void mark_picked(void *context, const Site *site, bool picked) {
    Review *review = context;
    review->matches |= picked;
    review->takes_any_value |= picked && text_is(value_text(site->value), another_value);
    if (picked && site->parent)
        site->value->marks |= MARK_GONE;
}

static void replace_marked(Value *value) {
    if (value->marks & MARK_GONE)
        *value = *CONST_STRING(another_value);
    for (size_t i = 0; i < list_count(value); i++)
        replace_marked(value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        replace_marked(value->members[i].value);
}

/* Follows the term, changes what it picked, and follows it again. */
static bool try_on(Review *review, const Question *question, const Value *object) {
    Policy policy = engine_policy(question->engine, PROFILE_PATCH);
    Canon canon;
    canon_open(&canon, &policy, question->arena, value_copy(question->arena, object), (Location){0},
               question->error);
    if (review->term.kind == TERM_MANAGER) {
        for (size_t i = 0; i < list_count(canon.managed_fields); i++)
            review->matches |=
                value_equal(map_get(canon.managed_fields->items[i], "manager"), review->term.item);
        return true;
    }
    PathVisitor visitor = {mark_picked, review};
    if (!term_visit(&review->term, &canon, visitor))
        return false;
    replace_marked(canon.root.value);
    return term_visit(&review->term, &canon, visitor);
}

/* With no ignore rule but `term`, which may be NULL. */
static bool explain_with(const Audit *audit, Question question, const Term *term, Arena *arena,
                         SyncObject *object) {
    Engine engine = *question.engine;
    Settings settings = *question.settings;
    engine.policy.rules = audit->packs;
    settings.terms = (Terms){0};
    for (size_t i = 0; i < question.settings->terms.count; i++) {
        const Term *candidate = &question.settings->terms.items[i];
        if ((term && candidate == term) || candidate->kind == TERM_KNOWN_TYPE)
            VECTOR_PUSH(settings.terms) = *candidate;
    }
    question.engine = &engine;
    question.settings = &settings;
    bool ok = explain_pair(&question, arena, object);
    free(settings.terms.items);
    return ok;
}

static void note_hidden(Audit *audit, Review *review, SyncObject without, const SyncObject *with) {
    SyncField *fields = arena_array(&audit->report->arena, without.field_count, sizeof(SyncField));
    size_t count = 0;
    for (size_t i = 0; i < without.field_count; i++) {
        bool is_hidden = true;
        for (size_t j = 0; j < with->field_count; j++)
            is_hidden &= !text_equal(with->fields[j].change.path, without.fields[i].change.path);
        if (is_hidden)
            fields[count++] = without.fields[i];
        review->hides_real |= is_hidden && without.fields[i].is_real;
    }
    without.fields = fields;
    without.field_count = count;
    without.overlooked_count = 0;
    if (count)
        VECTOR_PUSH(review->hidden) = without;
}

bool audit_pair(Audit *audit, const Question *question, const SyncObject *object) {
    Policy policy = engine_policy(question->engine, PROFILE_PATCH);
    Canon desired;
    canon_open(&desired, &policy, question->arena, (Value *)question->desired, (Location){0},
               question->error);
    SyncObject without = *object;
    bool is_explained = false;
    for (size_t i = 0; i < question->settings->terms.count; i++) {
        const Term *term = &question->settings->terms.items[i];
        Review *review = review_of(audit, term);
        if (!review || !term_selects(term, &desired))
            continue;
        review->selects = true;
        if (!try_on(review, question, question->desired))
            return false;
        if (!question->live)
            continue;
        SyncObject with = {0};
        if (!try_on(review, question, question->live) ||
            (!is_explained &&
             !explain_with(audit, *question, NULL, &audit->report->arena, &without)) ||
            (without.field_count && !explain_with(audit, *question, term, question->arena, &with)))
            return false;
        is_explained = true;
        note_hidden(audit, review, without, &with);
    }
    return true;
}

static bool judge(const Review *review, RuleFinding *finding) {
    const char *explanation = NULL;
    if (review->hides_real) {
        finding->cause = &hides_cause;
        explanation = "hides a real change now";
    } else if (!review->matches) {
        finding->cause = &unused_cause;
        explanation = !review->selects ? "matches nothing: the rule selects no object"
                      : review->term.kind == TERM_MANAGER
                          ? "matches nothing: no object that the rule selects has this manager"
                          : "matches nothing in the objects that the rule selects";
    } else if (!review->hidden.count) {
        finding->cause = &wide_cause;
        explanation = "is wider than it need be: Argo CD finds no difference there without it";
    } else if (review->takes_any_value) {
        finding->cause = &wide_cause;
        explanation = "is wider than it need be: it hides any value, and only these need hiding";
    }
    finding->explanation = text_of(explanation ? explanation : "");
    return explanation != NULL;
}

static Text on_one_line(Arena *arena, const char *prefix, Text text) {
    Buffer line = {0};
    buffer_format(&line, "%s%s", prefix, *prefix ? ": " : "");
    escape_line(&line, text_trim(text));
    return arena_take(arena, &line);
}

void audit_finish(Audit *audit) {
    Report *report = audit->report;
    Arena *arena = &report->arena;
    report->term_count += audit->reviews.count;
    for (size_t i = 0; i < audit->reviews.count; i++) {
        const Review *review = &audit->reviews.items[i];
        RuleFinding finding = {.application = review->application};
        if (!judge(review, &finding))
            continue;
        finding.author = on_one_line(arena, "", text_of(review->term.author));
        finding.term =
            on_one_line(arena, term_keys[review->term.kind], value_text(review->term.item));
        SyncObject *hidden = arena_array(arena, review->hidden.count, sizeof(SyncObject));
        for (; finding.hidden_count < review->hidden.count; finding.hidden_count++)
            hidden[finding.hidden_count] = review->hidden.items[finding.hidden_count];
        finding.hidden = hidden;
        VECTOR_PUSH(report->rule_findings) = finding;
    }
}
