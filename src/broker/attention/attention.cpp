#include "broker/attention/attention.h"

#include "base/paths.h"
#include "base/process.h"
#include "broker/conversations/conversations.h"
#include "broker/providers/providers.h"
#include "broker/settings/settings.h"
#include "broker/terminals/terminals.h"
#include "protocol/attentionsettings.h"

#include <QProcess>

namespace cere {
namespace {

/// Time for a queued message to start, or for an open window to mark the turn as read.
constexpr auto settlingTime = 1500ms;
/// A turn shorter than this costs no process.
constexpr auto inhibitDelay = 3s;

bool needsUser(const protocol::OverviewEntry& entry) {
    return entry.unread || entry.ownPrompt;
}

} // namespace

Attention::Attention(const Settings& settings, const Roster& roster, Terminals& terminals,
                     const Conversations& conversations, const Providers& providers)
    : m_settings(settings),
      m_roster(roster),
      m_terminals(terminals),
      m_conversations(conversations),
      m_providers(providers) {
    m_inhibitDelay.setSingleShot(true);
    m_inhibitDelay.callOnTimeout(this, [this] { m_inhibitor = begin({u"inhibit"_s}); });
    connect(&roster, &Roster::moved, this, &Attention::follow);
    connect(&roster, &Roster::changed, this, &Attention::followWork);
    connect(&settings, &Settings::changed, this, &Attention::followWork);
}

void Attention::follow(const QString& id) {
    const auto entry = m_roster.find(id).value_or(protocol::OverviewEntry{});
    if (needsUser(entry) && m_noticed.value(id) == entry.since)
        return;
    m_noticed.remove(id);
    end(m_notifications.take(id));
    // An old turn that the user marks as unread is no news.
    const std::chrono::milliseconds age{QDateTime::currentMSecsSinceEpoch() - entry.since};
    if (entry.ownPrompt || (entry.unread && age < 10s)) {
        m_noticed.insert(id, entry.since);
        notifyOnceSettled(entry);
    }
}

Task<> Attention::notifyOnceSettled(protocol::OverviewEntry entry) {
    co_await sleepFor(settlingTime);
    const bool watched = entry.terminal && co_await m_terminals.checkWatched(entry.id);
    if (!watched && m_noticed.value(entry.id) == entry.since && m_settings.get(settings::attentionNotifies))
        notify(entry);
}

void Attention::notify(const protocol::OverviewEntry& entry) {
    const auto provider = m_providers.find(entry.provider);
    const auto name = provider ? (*provider)->identity().name : entry.provider;
    const auto heading = entry.ownPrompt     ? tr("%1 waits for you")
                         : entry.hasFailed() ? tr("%1 did not finish")
                                             : tr("%1 is done");
    // A notification server may keep a history on the disk.
    QStringList about{QFileInfo{entry.project}.fileName(), entry.title};
    if (m_conversations.isTemporary(entry.id))
        about = {tr("A temporary conversation")};
    about.removeAll(QString{});

    auto* errand =
        begin({u"announce"_s, m_settings.get(settings::attentionSounds) ? u"aloud"_s : u"quietly"_s});
    // Not as arguments, which other users can read.
    errand->write(json::serialise(QJsonArray{heading.arg(name), about.join(u": "_s)}) + '\n');
    connect(errand, &QProcess::readyReadStandardOutput, this, [this, entry] {
        if (entry.terminal)
            m_terminals.focus({.terminal = entry.id});
        else
            runProcess({.program = paths::siblingProgram(u"cere"_s), .arguments = {u"show"_s, entry.id}},
                       30s);
    });
    end(std::exchange(m_notifications[entry.id], errand));
}

void Attention::followWork() {
    const bool wanted = m_roster.tally().working > 0 && m_settings.get(settings::attentionKeepsAwake);
    if (std::exchange(m_keepsAwake, wanted) == wanted)
        return;
    m_inhibitDelay.stop();
    end(std::exchange(m_inhibitor, nullptr));
    if (wanted)
        m_inhibitDelay.start(inhibitDelay);
}

/// It has no parent, which would kill it at exit before it could take its notification down.
QProcess* Attention::begin(const QStringList& errand) {
    auto* process = new QProcess;
    process->setStandardErrorFile(QProcess::nullDevice());
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    connect(process, &QProcess::errorOccurred, process, &QObject::deleteLater);
    process->start(paths::siblingProgram(u"cere-bus"_s), errand);
    return process;
}

void Attention::end(QProcess* errand) {
    if (errand != nullptr)
        errand->closeWriteChannel();
}

} // namespace cere
