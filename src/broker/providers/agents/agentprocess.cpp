#include "broker/providers/agents/agentprocess.h"

#include "base/json.h"
#include "base/text.h"
#include "broker/providers/agents/discovery.h"

#include <QRegularExpression>

namespace cere {
namespace {

/// A longer line takes over a millisecond to parse, which other conversations should not wait for.
constexpr qsizetype inlineParseLimit = qsizetype{256} * 1024;
constexpr qsizetype errorTailSize = 600;
/// Time to save its history after its input closes, before the keeper is told to stop it.
constexpr auto farewell = 700ms;
constexpr auto endLimit = 6s;

} // namespace

AgentProcess::AgentProcess() {
    connect(&m_process, &QProcess::readyReadStandardError, this, &AgentProcess::keepLastErrors);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] {
        m_lines.append(m_process.readAllStandardOutput());
        deliverLines();
    });
    connect(&m_process, &QProcess::finished, this, [this] {
        m_finished = true;
        m_lines.finish();
        deliverLines();
    });
}

AgentProcess::~AgentProcess() {
    m_process.disconnect(this);
}

Result<void> AgentProcess::start(const Launch& launch) {
    const auto keeper = kept(launch);
    m_process.setWorkingDirectory(keeper.directory);
    m_process.setProcessEnvironment(keeper.environment);
    m_process.start(keeper.program, keeper.arguments);
    if (m_process.waitForStarted())
        return {};
    return fail(ErrorCode::Unavailable,
                u"Could not start %1: %2."_s.arg(keeper.program, m_process.errorString()));
}

void AgentProcess::send(const QJsonObject& frame) {
    if (m_process.state() == QProcess::Running)
        m_process.write(json::serialise(frame) + '\n');
}

Task<bool> AgentProcess::end() {
    if (m_process.state() == QProcess::NotRunning && !m_finished)
        co_return true;
    m_process.closeWriteChannel();
    QTimer::singleShot(farewell, &m_process, &QProcess::terminate);
    const auto gone = m_gone;
    gone.resolveAfter(endLimit, false);
    co_return co_await gone;
}

Task<> AgentProcess::deliverLines() {
    if (std::exchange(m_delivering, true))
        co_return;
    const QPointer self{this};
    while (const auto line = m_lines.next()) {
        if (line->oversized) {
            emit skippedOversizedLine();
            continue;
        }
        const auto parse = [bytes = line->bytes] { return json::parse(bytes).value_or(QJsonValue{}); };
        const auto frame = line->bytes.size() > inlineParseLimit ? co_await offThread(parse) : parse();
        if (!self)
            co_return;
        // Shells and version managers print banners on standard output.
        if (frame.isObject())
            emit received(frame.toObject());
    }
    m_delivering = false;
    if (m_finished) {
        emit exited(describeExit());
        m_gone.resolve(m_process.exitStatus() == QProcess::NormalExit);
    }
}

void AgentProcess::keepLastErrors() {
    m_lastErrors = (m_lastErrors + m_process.readAllStandardError()).right(errorTailSize);
}

QString AgentProcess::describeExit() const {
    static const QRegularExpression colours{u"\x1b\\[[0-9;]*m"_s};
    const auto said = text::withoutControls(QString::fromUtf8(m_lastErrors).remove(colours)).trimmed();
    const auto how = m_process.exitStatus() == QProcess::NormalExit
                         ? u"exited with status %1"_s.arg(m_process.exitCode())
                         : u"was killed"_s;
    return said.isEmpty() ? how + u'.' : u"%1: %2"_s.arg(how, said);
}

} // namespace cere
