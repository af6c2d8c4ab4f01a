#include "broker/desktop/deskwatch.h"

#include "base/paths.h"
#include "broker/desktop/programs.h"

#include <csignal>

#include <sys/prctl.h>

namespace cere::desktop {

using protocol::DeskPart;

void DeskWatch::setWatching(QObject* client, bool watching) {
    disconnect(client, &QObject::destroyed, this, nullptr);
    if (watching) {
        m_clients.insert(client);
        connect(client, &QObject::destroyed, this, [this, client] { setWatching(client, false); });
    } else {
        m_clients.remove(client);
    }
    if (!m_clients.isEmpty() && !m_sources) {
        start();
    } else if (m_clients.isEmpty() && m_sources) {
        for (auto* process : m_sources->findChildren<QProcess*>()) {
            process->kill();
            process->waitForFinished();
        }
        m_sources.reset();
    }
}

void DeskWatch::start() {
    m_sources = std::make_unique<QObject>();
    if (auto windows = m_windows.watch([this] { note(DeskPart::Windows); }))
        windows.release()->setParent(m_sources.get());

    auto* bus = follow(paths::siblingProgram(u"cere-bus"_s), {u"watch"_s});
    connect(bus, &QProcess::readyRead, this, [this, bus] {
        bus->readAll();
        note(DeskPart::Media);
    });

    const auto dumper = locate("pw-dump"_L1);
    if (!dumper)
        return;
    auto* graph = follow(*dumper, {u"--monitor"_s, u"--no-colors"_s});
    connect(graph, &QProcess::readyRead, this, [this, graph] {
        // Reading the volume adds a client to the graph, so not every change may count.
        while (graph->canReadLine()) {
            if (const auto line = graph->readLine();
                line.contains("\"channelVolumes\"") || line.contains("default.audio.sink"))
                note(DeskPart::Volume);
        }
    });
}

QProcess* DeskWatch::follow(const QString& program, const QStringList& arguments) {
    auto* process = new QProcess{m_sources.get()};
    process->setStandardInputFile(QProcess::nullDevice());
    process->setStandardErrorFile(QProcess::nullDevice());
    process->setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); });
    process->start(program, arguments);
    return process;
}

/// Changes come in bursts, and one report stands for a whole burst.
void DeskWatch::note(DeskPart part) {
    if (m_unreported.contains(part))
        return;
    m_unreported.append(part);
    QTimer::singleShot(40ms, this, [this, part] {
        m_unreported.removeOne(part);
        emit changed({.part = part});
    });
}

} // namespace cere::desktop
