#pragma once

#include "base/linesplitter.h"
#include "base/process.h"

#include <QJsonObject>
#include <QProcess>

namespace cere {

/// An agent's program under a keeper, speaking one JSON object to a line.
class AgentProcess : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype lineLimit = qsizetype{64} * 1024 * 1024;

    AgentProcess();
    ~AgentProcess() override;

    Result<void> start(const Launch& launch);
    void send(const QJsonObject& frame);
    /// Ends the program and all that it started. Gives whether the keeper confirmed that.
    Task<bool> end();

signals:
    void received(const QJsonObject& frame);
    void skippedOversizedLine();
    /// Follows the last frame. `how` is a sentence's end, with the program's last words if it had any.
    void exited(const QString& how);

private:
    Task<> deliverLines();
    void keepLastErrors();
    QString describeExit() const;

    QProcess m_process;
    LineSplitter m_lines{lineLimit};
    QByteArray m_lastErrors;
    Promise<bool> m_gone;
    bool m_delivering = false;
    bool m_finished = false;
};

} // namespace cere
