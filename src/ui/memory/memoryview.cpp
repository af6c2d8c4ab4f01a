#include "ui/memory/memoryview.h"

#include "base/paths.h"
#include "protocol/memorysettings.h"

namespace cere::ui {
namespace {

QString nameOfProject(const QString& project) {
    return project.isEmpty() ? MemoryView::tr("Chat with no project") : QFileInfo{project}.fileName();
}

QString quantity(qint64 count, const QString& one, const QString& many) {
    return u"%L1 %2"_s.arg(count).arg(count == 1 ? one : many);
}

QString passagesAndFacts(qint64 passages, qint64 facts, const QString& joint) {
    return quantity(passages, MemoryView::tr("passage"), MemoryView::tr("passages")) + joint +
           quantity(facts, MemoryView::tr("fact"), MemoryView::tr("facts"));
}

RowModel::Row erasureRow(const protocol::Erasure& erasure) {
    QVariantList steps;
    const auto add = [&](bool done, const QString& ifDone, const QString& otherwise) {
        steps.append(QVariantMap{{u"text"_s, done ? ifDone : otherwise}, {u"done"_s, done}});
    };
    add(true, MemoryView::tr("Suppressed"), {});
    if (!erasure.expired)
        add(erasure.scrubbed, MemoryView::tr("Chat scrubbed"), MemoryView::tr("Scrubbing chat…"));
    add(erasure.purged, MemoryView::tr("Files purged"), MemoryView::tr("Purging files…"));
    for (const auto& projection : erasure.waitingFor)
        add(false, {}, MemoryView::tr("Waiting for %1").arg(projection));
    const auto records = quantity(erasure.records, MemoryView::tr("record"), MemoryView::tr("records"));
    return {erasure.id,
            (erasure.expired ? MemoryView::tr("%1 expired or deleted on %2")
                             : MemoryView::tr("%1 forgotten on %2"))
                .arg(records, dayText(erasure.time)),
            steps};
}

} // namespace

MemoryView::MemoryView(BrokerLink& link, const SettingStore& settings, const QString& project,
                       QObject* parent)
    : QObject(parent), m_settings(settings), m_link(link, project) {
    connect(&m_link, &MemoryLink::stale, this, &MemoryView::refresh);
    connect(&m_link, &MemoryLink::errorChanged, this, &MemoryView::changed);
    connect(&settings, &SettingStore::changed, this, &MemoryView::showPolicy);
    showPolicy();
    refresh();
}

void MemoryView::setTab(const QString& tab) {
    if (std::exchange(m_tab, tab) == "graph"_L1 && tab != "graph"_L1)
        m_board.resetQuery();
    m_board.setProperty("editing", QString{});
    m_link.setError({});
    answer(false);
}

void MemoryView::setProject(const QString& project) {
    m_link.setProject(project);
    setTab(m_tab == "evidence"_L1 ? u"records"_s : m_tab);
}

QString MemoryView::projectName() const {
    return nameOfProject(project());
}

QVariantList MemoryView::projects() const {
    auto all = m_status.projects;
    if (!all.contains(project()))
        all.prepend(project());
    QVariantList options;
    for (const auto& each : std::as_const(all))
        options.append(QVariantMap{
            {u"value"_s, each}, {u"label"_s, nameOfProject(each)}, {u"note"_s, paths::abbreviateHome(each)}});
    return options;
}

bool MemoryView::isEnabled() const {
    return m_settings.get(settings::memoryEnabled);
}

QString MemoryView::counts() const {
    return quantity(m_status.notes, tr("note"), tr("notes")) + u" · "_s +
           passagesAndFacts(m_status.passages, m_status.facts, u" · "_s);
}

void MemoryView::refresh() {
    m_link.call(protocol::memoryStatus, {.project = project()},
                [this](const protocol::MemoryStatus& status) { showStatus(status); });
}

void MemoryView::showStatus(const protocol::MemoryStatus& status) {
    m_status = status;
    QList<RowModel::Row> services;
    for (const auto& service : status.services)
        services.append({service.name, service.state, service.failing, service.pending > 0});
    m_services.assign(services);
    QList<RowModel::Row> erasures;
    std::ranges::transform(status.erasures, std::back_inserter(erasures), erasureRow);
    m_erasures.assign(erasures);
    if (isAvailable()) {
        m_records.refresh();
        m_board.refresh();
    }
    if (m_tab == "evidence"_L1)
        explain(m_reply);
    emit changed();
}

void MemoryView::showPolicy() {
    QList<RowModel::Row> rows;
    for (const auto* setting : {&settings::memoryCollectsShell, &settings::memoryCollectsWindow}) {
        rows.append({QString::fromUtf8(setting->spec.key), QString::fromUtf8(setting->spec.label),
                     QString::fromUtf8(setting->spec.help), m_settings.get(*setting)});
    }
    m_policy.assign(rows);
    emit changed();
}

void MemoryView::propose(const protocol::ReplyRef& message) {
    setTab(u"review"_s);
    m_link.act(protocol::proposeFacts, message);
}

void MemoryView::explain(const protocol::ReplyRef& reply) {
    m_reply = reply;
    if (m_tab != "evidence"_L1)
        setTab(u"evidence"_s);
    m_link.call(protocol::replyEvidence, reply,
                [this](const QList<protocol::Evidence>& evidence) { showEvidence(evidence); });
}

void MemoryView::showEvidence(const QList<protocol::Evidence>& evidence) {
    QList<RowModel::Row> rows;
    for (const auto& each : evidence) {
        auto card = recordCard(each.item);
        card[u"usage"_s] = !each.cited     ? tr("Supplied")
                           : each.supplied ? tr("Supplied and cited")
                                           : tr("Cited from earlier");
        rows.append({each.item.id, card});
    }
    m_evidence.assign(rows);
}

void MemoryView::setSwitch(const QString& key, bool on) {
    m_link.act(protocol::setSetting, {.key = key, .value = on});
}

void MemoryView::keepLocal(const QString& id) {
    m_link.act(protocol::keepMemoryLocal, {.project = project(), .ids = {id}});
}

void MemoryView::askToForget(const QString& id) {
    const protocol::MemoryTargets targets{
        .project = project(), .ids = id.isEmpty() ? QStringList{} : QStringList{id}, .all = id.isEmpty()};
    m_link.call(
        protocol::previewForgetting, targets, [this, targets](const protocol::ForgetPreview& preview) {
            QList<RowModel::Row> rows;
            for (const auto& item : preview.items)
                rows.append({item.id, recordCard(item)});
            m_doomed.assign(rows);
            m_targets = targets;
            m_question =
                tr("Forget %1 for good?").arg(passagesAndFacts(preview.passages, preview.facts, tr(" and ")));
            emit changed();
        });
}

void MemoryView::answer(bool forget) {
    if (forget && !m_question.isEmpty())
        m_link.act(protocol::forgetMemory, m_targets);
    m_question.clear();
    m_doomed.assign({});
    emit changed();
}

void MemoryView::reindex() {
    m_link.act(protocol::reindexMemory, {});
}

} // namespace cere::ui
