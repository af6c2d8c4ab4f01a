#include "ui/memory/factboard.h"

#include "base/text.h"
#include "ui/link/providerstore.h"

namespace cere::ui {
namespace {

using protocol::Fact;
using protocol::FactStatus;

constexpr qsizetype mostFactCards = 50;

QString validityOf(const Fact& fact) {
    QStringList parts;
    if (fact.validFrom)
        parts.append(FactBoard::tr("from %1").arg(dayText(*fact.validFrom)));
    if (fact.validTo)
        parts.append(FactBoard::tr("until %1").arg(dayText(*fact.validTo)));
    if (!fact.vagueDate.isEmpty())
        parts.append(FactBoard::tr("“%1”, which is no exact date").arg(fact.vagueDate));
    return (parts.isEmpty() ? FactBoard::tr("No dates stated")
                            : FactBoard::tr("Holds %1").arg(parts.join(u' '))) +
           u" · "_s +
           (fact.replaces.isEmpty() ? FactBoard::tr("known since revision %1")
                                    : FactBoard::tr("a correction, at revision %1"))
               .arg(fact.knownFrom);
}

/// The quotation in bold, within a little of its passage. Everything is escaped.
QString quotationMarkup(const protocol::Witness& witness) {
    constexpr qsizetype context = 140;
    const auto& passage = witness.source.text;
    const auto start = passage.indexOf(witness.quote);
    if (start < 0)
        return witness.quote.toHtmlEscaped();
    const auto before =
        start > context ? u'…' + passage.sliced(start - context, context) : passage.first(start);
    const auto after = text::elided(passage.sliced(start + witness.quote.size()), context);
    return u"%1<b>%2</b>%3"_s.arg(before.toHtmlEscaped(), witness.quote.toHtmlEscaped(),
                                  after.toHtmlEscaped());
}

QString isoDay(std::optional<qint64> time) {
    const auto moment = time ? QDateTime::fromMSecsSinceEpoch(*time) : QDateTime{};
    return moment.time() == QTime{0, 0} ? moment.date().toString(Qt::ISODate) : moment.toString(Qt::ISODate);
}

RowModel::Row factRow(const Fact& fact) {
    QVariantList witnesses;
    for (const auto& witness : fact.witnesses)
        witnesses.append(
            QVariantMap{{u"markup"_s, quotationMarkup(witness)}, {u"origin"_s, originOf(witness.source)}});
    const bool isCandidate = fact.status == FactStatus::Candidate;
    return {fact.id, QVariantMap{{u"id"_s, fact.id},
                                 {u"text"_s, fact.text},
                                 {u"status"_s, json::nameOf(fact.status)},
                                 {u"validity"_s, validityOf(fact)},
                                 {u"localOnly"_s, fact.localOnly},
                                 {u"witnesses"_s, witnesses},
                                 {u"value"_s, fact.value},
                                 {u"negated"_s, fact.negated},
                                 {u"validFrom"_s, isoDay(fact.validFrom)},
                                 {u"validTo"_s, isoDay(fact.validTo)},
                                 {u"quote"_s, isCandidate ? fact.witnesses.value(0).quote : QString{}}}};
}

RowModel::Row identityRow(const protocol::IdentityDecision& decision) {
    const auto pattern =
        std::array{FactBoard::tr("%1 and %2 are the same"), FactBoard::tr("%1 and %2 are not the same"),
                   FactBoard::tr("%1 and %2 may be the same")}
            .at(static_cast<size_t>(decision.sameness));
    return {decision.id, pattern.arg(decision.first.name, decision.second.name),
            decision.applies ? QString{}
                             : FactBoard::tr("Not applied: it would join two that are not the same.")};
}

} // namespace

FactBoard::FactBoard(MemoryLink& link) : m_link(link) {
    connect(this, &FactBoard::queryChanged, this, &FactBoard::refresh);
    connect(this, &FactBoard::editingChanged, this, [this] { m_inspected = find(m_editing); });
}

bool FactBoard::isDayValid() const {
    return text::isBlank(m_day) || QDateTime::fromString(m_day.trimmed(), Qt::ISODate).isValid();
}

QVariantList FactBoard::predicates() {
    QVariantList options;
    for (const auto& name : json::Codec<protocol::Predicate>::names()) {
        const auto rule =
            protocol::ruleOf(json::enumNamed<protocol::Predicate>(name).value_or(protocol::Predicate{}));
        auto each = pickerOption(name, QLatin1StringView{rule.phrase});
        each[u"picksSubject"_s] = !rule.subject;
        each[u"picksObject"_s] = rule.joinsEntities && !rule.object;
        options.append(each);
    }
    return options;
}

QVariantList FactBoard::types() {
    QVariantList options;
    for (const auto& name : json::Codec<protocol::EntityType>::names())
        options.append(pickerOption(name, name));
    return options;
}

QVariantMap FactBoard::option(const QVariantList& options, const QString& value) {
    const auto found = std::ranges::find(
        options, value, [](const QVariant& each) { return each.toMap()[u"value"_s].toString(); });
    return found == options.end() ? QVariantMap{} : found->toMap();
}

QString FactBoard::labelOf(const QVariantList& options, const QString& value, const QString& ifNone) {
    return option(options, value).value(u"label"_s, ifNone).toString();
}

void FactBoard::refresh() {
    const auto day = QDateTime::fromString(m_day.trimmed(), Qt::ISODate);
    m_link.call(protocol::memoryGraph,
                {.project = m_link.project(),
                 .at = day.isValid() ? std::optional{day.toMSecsSinceEpoch()} : std::nullopt,
                 .revision = m_revision.isEmpty() ? std::nullopt : std::optional{m_revision.toLongLong()},
                 .about = m_about},
                [this](const protocol::MemoryGraph& graph) { show(graph); });
}

void FactBoard::resetQuery() {
    m_about = m_day = m_revision = {};
    emit queryChanged();
}

void FactBoard::show(const protocol::MemoryGraph& graph) {
    m_all = m_held = graph.facts;
    m_held.removeIf([](const Fact& fact) { return fact.status == FactStatus::Candidate; });
    QList<RowModel::Row> held;
    QList<RowModel::Row> waiting;
    QMap<std::pair<QString, QString>, QVariant> entities;
    for (const auto& fact : graph.facts) {
        if (fact.status != FactStatus::Candidate && held.size() < mostFactCards)
            held.append(factRow(fact));
        if ((fact.status == FactStatus::Candidate || fact.status == FactStatus::Disputed) &&
            waiting.size() < mostFactCards)
            waiting.append(factRow(fact));
        for (const auto& entity : {fact.subject, fact.object.value_or(fact.subject)})
            entities.insert({entity.name.toCaseFolded(), entity.id},
                            pickerOption(entity.id, entity.name, json::nameOf(entity.type)));
    }
    QList<RowModel::Row> identities;
    std::ranges::transform(graph.identities, std::back_inserter(identities), identityRow);
    m_facts.assign(held);
    m_waiting.assign(waiting);
    m_identities.assign(identities);
    m_entities = entities.values();
    m_editable = m_revision.isEmpty();
    m_summary = (graph.more || m_held.size() > held.size()
                     ? tr("The newest facts at revision %1. Search to see others.")
                     : tr("As memory knew it at revision %1"))
                    .arg(graph.revision);
    emit changed();
}

std::optional<Fact> FactBoard::find(const QString& id) const {
    const auto found = std::ranges::find(m_all, id, &Fact::id);
    return found == m_all.end() ? std::nullopt : std::optional{*found};
}

void FactBoard::rule(const QString& id, const QString& ruling) {
    const auto fact = find(id);
    if (const auto named = json::enumNamed<protocol::Ruling>(ruling); fact && named)
        m_link.act(protocol::ruleOnFact,
                   {.project = m_link.project(), .fact = id, .revision = fact->revision, .ruling = *named});
}

void FactBoard::save(const QVariantMap& form) {
    const auto field = [&](const QString& name) { return form[name].toString().trimmed(); };
    const auto type = [&](const QString& name) {
        return json::enumNamed<protocol::EntityType>(field(name)).value_or(protocol::EntityType::Concept);
    };
    protocol::StateParams params{.project = m_link.project(),
                                 .claim = {.object = {field(u"object"_s)},
                                           .negated = form[u"negated"_s].toBool(),
                                           .validFrom = {{field(u"validFrom"_s)}},
                                           .validTo = {{field(u"validTo"_s)}},
                                           .quote = {field(u"quote"_s)}}};
    auto& claim = params.claim;
    if (m_inspected) {
        claim.subject = {m_inspected->subject.name};
        claim.subjectType = m_inspected->subject.type;
        claim.predicate = m_inspected->predicate;
        claim.objectType = m_inspected->object ? std::optional{m_inspected->object->type} : std::nullopt;
        params.corrects = m_inspected->id;
        params.revision = m_inspected->revision;
        for (const auto& witness : std::as_const(m_inspected->witnesses)) {
            if (witness.quote == claim.quote.value || witness.source.text.contains(claim.quote.value))
                params.source = witness.source.id;
        }
    } else {
        claim.predicate =
            json::enumNamed<protocol::Predicate>(field(u"predicate"_s)).value_or(protocol::Predicate{});
        const auto rule = protocol::ruleOf(claim.predicate);
        claim.subject = {field(u"subject"_s)};
        claim.subjectType = rule.subject.value_or(type(u"subjectType"_s));
        claim.objectType =
            rule.joinsEntities ? std::optional{rule.object.value_or(type(u"objectType"_s))} : std::nullopt;
    }
    m_link.act(protocol::stateFact, params, [this] { setProperty("editing", QString{}); });
}

void FactBoard::decide(const QString& first, const QString& second, const QString& sameness) {
    if (const auto named = json::enumNamed<protocol::Sameness>(sameness))
        m_link.act(protocol::decideIdentity,
                   {.project = m_link.project(), .first = first, .second = second, .sameness = *named});
}

void FactBoard::revert(const QString& decision) {
    m_link.act(protocol::revertIdentity, {.id = decision});
}

} // namespace cere::ui
