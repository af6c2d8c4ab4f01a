#include "ui/permissions/permissioncenter.h"

#include "base/paths.h"
#include "protocol/permissionsettings.h"
#include "protocol/permissionwords.h"

namespace cere::ui {
namespace {

using protocol::ActionRecord;
using protocol::Basis;
using protocol::Conversation;
using protocol::State;

constexpr qsizetype shownActions = 30;
constexpr qsizetype shownCandidates = 8;

/// Which colour a badge takes.
QString levelOf(Basis basis) {
    if (protocol::denies(basis))
        return u"off"_s;
    if (basis == Basis::Asked)
        return u"asks"_s;
    return basis == Basis::Routine ? u"fine"_s : u"raised"_s;
}

std::pair<QString, QString> outcomeOf(const ActionRecord& record) {
    switch (record.state) {
    case State::Completed:
        return {PermissionCenter::tr("Done"), u"fine"_s};
    case State::Working:
        return {PermissionCenter::tr("Running"), u"asks"_s};
    case State::Denied:
        return {PermissionCenter::tr("Denied"), u"off"_s};
    case State::Stopped:
        return {PermissionCenter::tr("Stopped"), u"off"_s};
    case State::Interrupted:
        return {PermissionCenter::tr("Outcome unknown"), u"raised"_s};
    default:
        return {PermissionCenter::tr("Failed"), u"failed"_s};
    }
}

QString titleOf(const Conversation& conversation) {
    return conversation.title.isEmpty() ? PermissionCenter::tr("Untitled conversation") : conversation.title;
}

QString describeStop(bool confirmed) {
    return confirmed
               ? PermissionCenter::tr("Everything that it was running has ended.")
               : PermissionCenter::tr("Cere could not confirm that everything it was running has ended.");
}

} // namespace

PermissionCenter::PermissionCenter(const Sources& sources, const QString& conversation, QObject* parent)
    : QObject(parent), m_sources(sources), m_selected(conversation), m_chosen{conversation} {
    connect(&sources.link, &BrokerLink::synchronised, this, &PermissionCenter::fetch);
    connect(&sources.providers, &ProviderStore::changed, this, &PermissionCenter::changed);
    connect(&sources.settings, &SettingStore::changed, this, &PermissionCenter::fetchAccess);
    connect(&sources.authority, &AuthorityStore::changed, this, &PermissionCenter::publishAuthority);
    client().on(protocol::authorityChanged, this, [this](const protocol::Authority&) { fetchAccess(); });
    client().on(protocol::conversationChanged, this, [this](const Conversation& changed) { put(changed); });
    client().on(protocol::conversationRemoved, this, [this](const protocol::ConversationRef&) { fetch(); });
    client().on(protocol::actionRecorded, this, [this](const ActionRecord& record) { put(record); });
    client().on(protocol::powerEnded, this, [this](const protocol::LeaseEnded& end) {
        m_outcomes[u"power"_s] =
            (end.expired ? tr("The power session expired. %1") : tr("The power session is over. %1"))
                .arg(describeStop(end.confirmed));
        emit changed();
    });
    publishAuthority();
    fetch();
}

void PermissionCenter::fetch() {
    client().call(protocol::listConversations, {}, this,
                  [this](const Result<protocol::ConversationPage>& page) {
                      if (!page)
                          return;
                      m_conversations = page->conversations;
                      if (selected().id.isEmpty() && !m_selected.isEmpty()) {
                          // It is older than the page reaches, or gone.
                          client().call(protocol::getConversation, {.conversation = m_selected}, this,
                                        [this](const auto& older) {
                                            if (older)
                                                put(*older);
                                            select(older ? older->id : m_conversations.value(0).id);
                                        });
                      } else {
                          select(m_selected.isEmpty() ? m_conversations.value(0).id : m_selected);
                      }
                  });
    client().call(protocol::recentActions, {}, this, [this](const auto& records) {
        m_records = records.value_or(m_records).mid(0, shownActions);
        publishActions();
    });
}

void PermissionCenter::fetchAccess() {
    emit changed();
    if (selected().id.isEmpty()) {
        m_access.assign({});
        return;
    }
    client().call(protocol::effectiveAccess, {.conversation = m_selected}, this, [this](const auto& access) {
        QList<RowModel::Row> rows;
        if (access && access->ownTools)
            rows.append({tr("Its own commands and edits"), protocol::labelOf(*access->ownTools),
                         levelOf(*access->ownTools)});
        for (const auto& [category, basis] : access.value_or(protocol::EffectiveAccess{}).categories)
            rows.append({protocol::labelOf(category), protocol::labelOf(basis), levelOf(basis)});
        m_access.assign(rows);
    });
}

Conversation PermissionCenter::selected() const {
    return m_conversations.value(std::ranges::find(m_conversations, m_selected, &Conversation::id) -
                                 m_conversations.begin());
}

void PermissionCenter::select(const QString& id) {
    if (std::exchange(m_selected, id) != id) {
        m_chosen = {id};
        m_errors.clear();
        m_outcomes.clear();
    }
    publishAuthority();
    fetchAccess();
}

void PermissionCenter::put(const Conversation& conversation) {
    const auto before = selected();
    if (const auto known = std::ranges::find(m_conversations, conversation.id, &Conversation::id);
        known != m_conversations.end())
        *known = conversation;
    else
        m_conversations.prepend(conversation);
    const auto now = selected();
    if (m_selected.isEmpty())
        select(conversation.id);
    else if (std::tie(before.tools, before.readOnly, before.model) !=
             std::tie(now.tools, now.readOnly, now.model))
        fetchAccess();
    if (protocol::isBusy(now.state))
        m_outcomes.remove(u"conversation"_s);
    publishCandidates();
    emit changed();
}

void PermissionCenter::put(const ActionRecord& record) {
    m_records.removeIf([&](const ActionRecord& old) { return old.id == record.id; });
    m_records.append(record);
    std::ranges::sort(m_records, std::greater{}, &ActionRecord::id);
    m_records = m_records.mid(0, shownActions);
    publishActions();
}

QVariantList PermissionCenter::conversationOptions() const {
    QVariantList options;
    for (const auto& conversation : m_conversations)
        options.append(pickerOption(conversation.id, titleOf(conversation)));
    return options;
}

QString PermissionCenter::title() const {
    return selected().id.isEmpty() ? tr("No conversation yet") : titleOf(selected());
}

QString PermissionCenter::project() const {
    return paths::abbreviateHome(selected().project);
}

QString PermissionCenter::providerState() const {
    const auto conversation = selected();
    if (conversation.id.isEmpty())
        return {};
    const auto provider = m_sources.providers.find(conversation.provider);
    const auto state = conversation.state == State::Working   ? tr("Working")
                       : conversation.state == State::Waiting ? tr("Waiting for you")
                                                              : tr("Idle");
    QStringList parts{provider.name, state, project(), provider.status.problem};
    parts.removeAll(QString{});
    return parts.join(u" · "_s);
}

bool PermissionCenter::isModel() const {
    const auto conversation = selected();
    return !conversation.id.isEmpty() &&
           m_sources.providers.find(conversation.provider).kind != protocol::ProviderKind::Agent;
}

bool PermissionCenter::isPaused() const {
    return m_sources.settings.get(settings::assistPaused);
}

bool PermissionCenter::isBroad() const {
    return m_sources.settings.get(settings::assistBroad);
}

QVariantList PermissionCenter::grantOptions() {
    QVariantList options;
    for (const auto category : protocol::grantableCategories)
        options.append(pickerOption(json::nameOf(category), protocol::labelOf(category)));
    return options;
}

void PermissionCenter::publishAuthority() {
    const auto& authority = m_sources.authority.authority();
    QList<RowModel::Row> rows;
    for (const auto& lease : authority.leases) {
        QStringList titles;
        for (const auto& id : lease.conversations) {
            const auto known = std::ranges::find(m_conversations, id, &Conversation::id);
            titles.append(known == m_conversations.end() ? id : titleOf(*known));
        }
        rows.append({lease.id, protocol::labelOf(lease),
                     u"%1 · %2"_s.arg(paths::abbreviateHome(lease.project), titles.join(", "_L1)),
                     protocol::timeLeft(lease.expiresAt)});
    }
    m_leases.assign(std::exchange(rows, {}));
    for (const auto& grant : authority.grants)
        rows.append({grant.id, protocol::labelOf(grant.category), paths::abbreviateHome(grant.project),
                     protocol::timeLeft(grant.expiresAt)});
    m_grants.assign(std::exchange(rows, {}));
    for (const auto& project : authority.guestProjects)
        rows.append({project, paths::abbreviateHome(project)});
    m_guests.assign(rows);
    publishCandidates();
}

void PermissionCenter::publishCandidates() {
    const auto project = selected().project;
    QList<RowModel::Row> rows;
    for (const auto& conversation : std::as_const(m_conversations)) {
        const auto holdsIt = [&](const protocol::Lease& lease) {
            return lease.conversations.contains(conversation.id);
        };
        if (project.isEmpty() || conversation.project != project || conversation.temporary ||
            std::ranges::any_of(m_sources.authority.authority().leases, holdsIt) ||
            (rows.size() >= shownCandidates && conversation.id != m_selected))
            continue;
        const bool idle = !protocol::isBusy(conversation.state);
        const auto provider = m_sources.providers.find(conversation.provider).name;
        rows.append({conversation.id, titleOf(conversation),
                     idle ? provider : tr("%1 · Working, so it cannot join").arg(provider),
                     idle && m_chosen.contains(conversation.id), idle});
    }
    m_candidates.assign(rows);
}

void PermissionCenter::publishActions() {
    QList<RowModel::Row> rows;
    for (const auto& record : std::as_const(m_records)) {
        const auto at = QDateTime::fromMSecsSinceEpoch(record.at);
        const auto provider = m_sources.providers.find(record.provider).name;
        QStringList note{at.date() == QDate::currentDate() ? QLocale{}.toString(at.time(), u"HH:mm"_s)
                                                           : QLocale{}.toString(at, u"d MMM HH:mm"_s),
                         provider.isEmpty() ? record.provider : provider,
                         record.basis == Basis::Asked ? tr("Asked you") : protocol::labelOf(record.basis),
                         paths::abbreviateHome(record.project)};
        note.removeAll(QString{});
        const auto [outcome, level] = outcomeOf(record);
        rows.append({record.id, record.summary.simplified(), note.join(u" · "_s), outcome, level});
    }
    m_actions.assign(rows);
}

void PermissionCenter::setError(const QString& card, const QString& error) {
    m_errors.insert(card, error);
    emit changed();
}

void PermissionCenter::set(const settings::Setting<bool>& setting, bool value, const QString& card) {
    client().call(protocol::setSetting, {.key = QLatin1StringView{setting.spec.key}, .value = value}, this,
                  reportTo(card));
}

void PermissionCenter::setPaused(bool paused) {
    set(settings::assistPaused, paused, u"conversation"_s);
}

void PermissionCenter::setBroad(bool broad) {
    set(settings::assistBroad, broad, u"grants"_s);
}

void PermissionCenter::setTools(bool tools) {
    client().call(protocol::configureConversation, {.conversation = m_selected, .tools = tools}, this,
                  reportTo(u"access"_s));
}

void PermissionCenter::stopProvider() {
    client().call(protocol::stopConversation, {.conversation = m_selected}, this,
                  [this](const auto& stopped) {
                      m_outcomes[u"conversation"_s] = stopped ? describeStop(stopped->confirmed) : QString{};
                      reportTo(u"conversation"_s)(stopped);
                  });
}

void PermissionCenter::toggleCandidate(const QString& id) {
    if (!m_chosen.removeOne(id))
        m_chosen.append(id);
    publishCandidates();
}

void PermissionCenter::startPower(bool cli, bool computer, const QString& minutes) {
    // Only those that the user can see ticked.
    constexpr int chosenRole = Qt::UserRole + 3;
    protocol::PowerParams params{.cli = cli, .computer = computer};
    for (int row = 0; row < m_candidates.rowCount(); ++row) {
        if (const auto candidate = m_candidates.index(row); candidate.data(chosenRole).toBool())
            params.conversations.append(candidate.data(Qt::UserRole).toString());
    }
    requestPower(params, minutes);
}

void PermissionCenter::renewPower(const QString& id, const QString& minutes) {
    const auto& leases = m_sources.authority.authority().leases;
    if (const auto lease = std::ranges::find(leases, id, &protocol::Lease::id); lease != leases.end())
        requestPower({.conversations = lease->conversations, .cli = lease->cli, .computer = lease->computer},
                     minutes);
}

void PermissionCenter::requestPower(protocol::PowerParams params, const QString& minutes) {
    m_outcomes.remove(u"power"_s);
    const auto length = json::read<decltype(params.minutes)>(minutes.trimmed().toInt(), {});
    if (!length) {
        setError(u"power"_s, tr("A power session lasts from 1 to 120 minutes."));
        return;
    }
    params.minutes = *length;
    client().call(protocol::startPower, params, this, reportTo(u"power"_s));
}

void PermissionCenter::endPower(const QString& id) {
    client().call(protocol::endPower, {.lease = id}, this, reportTo(u"power"_s));
}

void PermissionCenter::grant(const QString& category, int minutes) {
    if (const auto known = json::enumNamed<protocol::Category>(category)) {
        client().call(protocol::addGrant,
                      {.project = selected().project, .category = *known, .minutes = {minutes}}, this,
                      reportTo(u"grants"_s));
    }
}

void PermissionCenter::revoke(const QString& id) {
    client().call(protocol::revokeGrant, {.grant = id}, this, reportTo(u"grants"_s));
}

void PermissionCenter::expel(const QString& project) {
    client().call(protocol::admitGuests, {.project = project, .admitted = false}, this,
                  reportTo(u"guests"_s));
}

} // namespace cere::ui
