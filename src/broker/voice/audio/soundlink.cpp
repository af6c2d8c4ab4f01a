#include "broker/voice/audio/soundlink.h"

#include "base/text.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <csignal>

#include <sys/prctl.h>
#include <unistd.h>

namespace cere::voice {
namespace {

QList<Launch> soundPrograms(SoundLink::Direction direction, int rate) {
    const bool plays = direction == SoundLink::Direction::Play;
    const auto mode = plays ? u"--playback"_s : u"--record"_s;
    const auto speed = u"--rate=%1"_s.arg(rate);
    const auto mono = u"--channels=1"_s;
    const QStringList pipeWire{mode, speed, mono, u"--format=s16"_s, u"--latency=20ms"_s, u"-"_s};
    QList<Launch> programs{
        {u"pacat"_s,
         {mode, speed, mono, u"--raw"_s, u"--format=s16le"_s, u"--latency-msec=60"_s,
          u"--client-name=Cere"_s}},
        // Newer versions need this option, and older ones refuse it.
        {u"pw-cat"_s, QStringList{u"--raw"_s} + pipeWire},
        {u"pw-cat"_s, pipeWire},
        {plays ? u"aplay"_s : u"arecord"_s,
         {speed, mono, u"--quiet"_s, u"--file-type=raw"_s, u"--format=S16_LE"_s, u"--buffer-time=100000"_s}}};
    for (auto& each : programs)
        each.program = QStandardPaths::findExecutable(each.program);
    programs.removeIf([](const Launch& each) { return each.program.isEmpty(); });
    return programs;
}

} // namespace

Result<void> SoundLink::check() {
    if (!soundPrograms(Direction::Play, 0).isEmpty())
        return {};
    return fail(ErrorCode::NotFound, u"Sound needs one of pacat, pw-cat and aplay. Install libpulse on Arch, "
                                     "or pulseaudio-utils on Debian."_s);
}

SoundLink::SoundLink(Direction direction, int rate, int input, std::function<bool()> hasBegun)
    : m_direction(direction), m_untried(soundPrograms(direction, rate)), m_hasBegun(std::move(hasBegun)) {
    m_process->setChildProcessModifier([input] {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL); // A microphone must not stay open after a crash.
        if (input >= 0)
            ::dup2(input, STDIN_FILENO);
    });
    connect(m_process, &QProcess::readyReadStandardOutput, this, &SoundLink::readyRead);
    connect(m_process, &QProcess::finished, this, &SoundLink::handleExit, Qt::QueuedConnection);
    connect(
        m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                open();
        },
        Qt::QueuedConnection);
}

SoundLink::~SoundLink() {
    m_process->disconnect(this);
    if (m_process->state() == QProcess::NotRunning) {
        m_process->deleteLater();
        return;
    }
    // Its own destructor would wait for the end.
    connect(m_process, &QProcess::stateChanged, m_process, [process = m_process](auto state) {
        if (state == QProcess::NotRunning)
            process->deleteLater();
    });
    m_process->kill();
}

void SoundLink::open() {
    if (!m_untried.isEmpty()) {
        const auto next = m_untried.takeFirst();
        m_process->start(next.program, next.arguments);
        return;
    }
    const auto device = m_direction == Direction::Play ? u"sound output"_s : u"microphone"_s;
    const auto installed = check();
    emit ended(installed ? u"No %1 could be opened (%2). Check that one is connected, and that PipeWire or "
                           "PulseAudio is running."_s.arg(device, m_firstComplaint)
                         : installed.error().message);
}

void SoundLink::askToEnd() {
    m_ending = true;
    m_process->terminate();
}

void SoundLink::handleExit() {
    const auto said = QString::fromUtf8(m_process->readAllStandardError()).section(u'\n', 0, 0).simplified();
    const auto complaint = u"%1: %2"_s.arg(QFileInfo{m_process->program()}.fileName(),
                                           said.isEmpty() ? u"it ended"_s : text::elided(said, 120));
    const bool succeeded = m_process->exitStatus() == QProcess::NormalExit && m_process->exitCode() == 0;
    if (m_ending) {
        emit ended({});
    } else if (m_hasBegun()) {
        emit ended(succeeded ? QString{} : u"The sound device went away (%1)."_s.arg(complaint));
    } else {
        m_firstComplaint = m_firstComplaint.isEmpty() ? complaint : m_firstComplaint;
        open();
    }
}

} // namespace cere::voice
