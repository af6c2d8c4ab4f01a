#include "broker/memory/store/claims.h"

#include "base/text.h"
#include "broker/memory/store/observations.h"

namespace cere::memory {
namespace {

using protocol::Claim;
using protocol::Ruling;

struct Validity {
    qint64 from = always;
    qint64 to = evermore;
    QString vague;
};

Validity validityOf(const Claim& claim) {
    Validity validity;
    const auto read = [&](const auto& given, qint64& bound, const QString& lead) {
        if (!given || text::isBlank(given->value))
            return;
        if (const auto time = parseTime(given->value))
            bound = *time;
        else
            validity.vague = (validity.vague + lead + given->value).simplified();
    };
    read(claim.validFrom, validity.from, u"from "_s);
    read(claim.validTo, validity.to, u" until "_s);
    return validity;
}

Result<void> checkForm(const Claim& claim) {
    const auto rule = protocol::ruleOf(claim.predicate);
    const auto refuse = [&](const QString& need) {
        return fail(ErrorCode::InvalidParams, u"“%1” needs %2."_s.arg(QLatin1StringView{rule.phrase}, need));
    };
    if (text::isBlank(claim.subject.value) || text::isBlank(claim.object.value) ||
        text::isBlank(claim.quote.value))
        return refuse(u"a subject, a value and a quotation"_s);
    if (rule.subject && rule.subject != claim.subjectType)
        return refuse(u"a %1 as its subject"_s.arg(json::nameOf(*rule.subject)));
    if (rule.joinsEntities != claim.objectType.has_value())
        return refuse(rule.joinsEntities ? u"the type of its object"_s : u"a plain value, with no type"_s);
    if (rule.object && rule.object != claim.objectType)
        return refuse(u"a %1 as its object"_s.arg(json::nameOf(*rule.object)));
    if (const auto validity = validityOf(claim); validity.from >= validity.to)
        return refuse(u"an end that is later than its start"_s);
    return {};
}

void insertAssertion(const Change& change, qint64 claim, Standing standing, qint64 from, qint64 to) {
    if (from < to) {
        change.db.execute("INSERT INTO assertions VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                          {claim, stored(standing), from, to, change.revision, evermore});
    }
}

void closeAssertion(const Change& change, const Assertion& assertion) {
    change.db.execute("UPDATE assertions SET known_to = ? WHERE id = ?", {change.revision, assertion.row});
}

void setStanding(const Change& change, const Assertion& assertion, Standing standing) {
    closeAssertion(change, assertion);
    insertAssertion(change, assertion.claim, standing, assertion.validFrom, assertion.validTo);
}

/// Takes the winner's interval out of `replaced` and of whatever contradicts it. The rest of each still
/// holds.
void makeRoomFor(const Change& change, const FactView& view, const Assertion& winner,
                 const Assertion& replaced) {
    for (const auto& old : view.about({winner.subject, replaced.subject})) {
        const bool loses = old.claim == replaced.claim ||
                           (old.status != protocol::FactStatus::Candidate && view.contradict(old, winner));
        if (!loses || old.claim == winner.claim || old.validTo <= winner.validFrom ||
            winner.validTo <= old.validFrom)
            continue;
        closeAssertion(change, old);
        insertAssertion(change, old.claim, old.standing, old.validFrom, winner.validFrom);
        insertAssertion(change, old.claim, old.standing, winner.validTo, old.validTo);
    }
}

/// The claim's assertions, if nothing has touched their slot since a person looked at it.
Result<QList<Assertion>> inspected(Connection& db, qint64 scope, const QString& id, qint64 revision) {
    const auto claim =
        db.integer("SELECT id FROM claims WHERE uuid = ? AND scope = ?", {text::normalisedId(id), scope});
    const FactView view{db, scope, latestRevision(db)};
    auto found = view.about(integers(db, "SELECT subject FROM claims WHERE id = ?", {claim}));
    found.removeIf([&](const Assertion& each) { return each.claim != claim; });
    if (claim == 0)
        return fail(ErrorCode::NotFound, u"This project has no such fact."_s);
    if (found.isEmpty() || view.slotRevision(found.first()) != revision)
        return fail(ErrorCode::Conflict, u"That fact has changed since you looked at it. Look again."_s);
    return found;
}

/// With `replaces`, it is a correction, and so always a claim of its own.
Result<Assertion> writeClaim(const Change& change, qint64 observation, const Claim& claim, Standing standing,
                             const QString& replaces) {
    auto& db = change.db;
    if (const auto form = checkForm(claim); !form)
        return fail(form.error());
    const auto scope = db.integer("SELECT scope FROM observations WHERE id = ?", {observation});
    const auto quote = claim.quote.value.toUtf8();
    const auto start =
        db.text("SELECT text FROM observations WHERE id = ?", {observation}).toUtf8().indexOf(quote);
    if (start < 0)
        return fail(ErrorCode::InvalidParams, u"The quotation is not in its source. Copy it exactly."_s);

    const auto validity = validityOf(claim);
    Assertion fresh{.subject = entityFor(db, scope, claim.subjectType, claim.subject.value),
                    .predicate = claim.predicate,
                    .object =
                        claim.objectType ? entityFor(db, scope, *claim.objectType, claim.object.value) : 0,
                    .literal = claim.objectType ? QString{} : claim.object.value.simplified(),
                    .negated = claim.negated.value_or(false),
                    .standing = validity.vague.isEmpty() ? standing : Standing::Proposed,
                    .validFrom = validity.from,
                    .validTo = validity.to};
    const FactView view{db, scope, change.revision};
    const auto identity = [](const Assertion& each) {
        return std::tuple{each.subject, each.predicate, each.object,
                          each.negated, each.validFrom, each.validTo};
    };
    auto all = replaces.isEmpty() ? view.about({fresh.subject}) : QList<Assertion>{};
    std::ranges::sort(all, {}, &Assertion::claim);
    for (const auto& known : std::as_const(all)) {
        if (fresh.claim != 0 || identity(known) != identity(fresh) || !view.sameValue(known, fresh) ||
            std::ranges::count(all, known.claim, &Assertion::claim) > 1 ||
            db.text("SELECT vague_date FROM claims WHERE id = ?", {known.claim}) != validity.vague)
            continue;
        // A witness that is only proposed must not lend its authority before a person has looked.
        if (fresh.standing == Standing::Proposed && known.standing == Standing::Stated)
            return known;
        fresh.claim = known.claim;
        if (fresh.standing == Standing::Confirmed && known.standing != Standing::Confirmed)
            setStanding(change, known, Standing::Confirmed);
    }
    if (fresh.claim == 0) {
        fresh.claim =
            db.integer("INSERT INTO claims VALUES (NULL, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?) RETURNING id",
                       {newUuid(), scope, fresh.subject, stored(fresh.predicate), fresh.object, fresh.literal,
                        stored(fresh.negated), validity.vague, replaces});
        insertAssertion(change, fresh.claim, fresh.standing, fresh.validFrom, fresh.validTo);
    }
    db.execute("INSERT OR IGNORE INTO witnesses VALUES (?, ?, ?, ?, ?)",
               {fresh.claim, observation, qint64{start}, qint64{quote.size()}, change.revision});
    return fresh;
}

} // namespace

std::optional<qint64> parseTime(const QString& typed) {
    const auto time = QDateTime::fromString(typed.trimmed().toUpper(), Qt::ISODateWithMs);
    return time.isValid() ? std::optional{time.toMSecsSinceEpoch()} : std::nullopt;
}

Result<qint64> assertClaim(const Change& change, qint64 observation, const Claim& claim, Standing standing) {
    const auto written = writeClaim(change, observation, claim, standing, {});
    return written ? Result<qint64>{written->claim} : fail(written.error());
}

Result<protocol::MemoryRef> saveFact(Connection& db, const protocol::StateParams& params) {
    return change(
        db, params.corrects ? "correction" : "fact",
        [&](const Change& change) -> Result<protocol::MemoryRef> {
            const auto scope = change.scope(params.project);
            const auto old = params.corrects
                                 ? inspected(db, scope, *params.corrects, params.revision.value_or(-1))
                                 : QList<Assertion>{{}};
            if (!old)
                return fail(old.error());
            const Observation note{
                .text = params.claim.quote.value, .time = now(), .localOnly = old->first().localOnly};
            const auto source = params.source ? findObservation(db, scope, *params.source)
                                              : observe(change, scope, episodeFor(change, scope), note);
            if (source == 0)
                return fail(ErrorCode::NotFound, u"This project has no such passage."_s);
            const auto written = writeClaim(change, source, params.claim, Standing::Confirmed,
                                            text::normalisedId(params.corrects.value_or(QString{})));
            if (!written)
                return fail(written.error());
            if (params.corrects && written->standing == Standing::Confirmed)
                makeRoomFor(change, {db, scope, change.revision}, *written, old->first());
            return protocol::MemoryRef{.id =
                                           db.text("SELECT uuid FROM claims WHERE id = ?", {written->claim})};
        });
}

Result<void> applyRuling(const Change& change, const protocol::RulingParams& params) {
    const auto scope = findScope(change.db, params.project);
    const auto found = inspected(change.db, scope, params.fact, params.revision);
    if (!found)
        return fail(found.error());
    // A correction that waited for review takes effect now.
    const auto replaced =
        change.db.select("SELECT old.id, old.subject FROM claims new JOIN claims old ON old.uuid = "
                         "new.replaces WHERE new.id = ?",
                         {found->first().claim}, [](const Row& row) {
                             return Assertion{.claim = row.integer(0), .subject = row.integer(1)};
                         });
    for (const auto& assertion : *found) {
        if (params.ruling == Ruling::Discard) {
            closeAssertion(change, assertion);
            continue;
        }
        if (assertion.predicate == protocol::Predicate::SucceededAt && !assertion.hasToolWitness)
            return fail(ErrorCode::Forbidden,
                        u"Only a tool's own result can show that an action succeeded."_s);
        setStanding(change, assertion, Standing::Confirmed);
        if (params.ruling == Ruling::Prefer || !replaced.isEmpty())
            makeRoomFor(change, {change.db, scope, change.revision}, assertion, replaced.value(0));
    }
    return {};
}

} // namespace cere::memory
