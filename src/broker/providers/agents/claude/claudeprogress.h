#pragma once

#include "broker/providers/turnsink.h"

#include <QSet>

namespace cere {

/// Reports one turn's frames: the reply, its tools, its subagents and background tasks, and its tokens.
class ClaudeProgress {
public:
    ClaudeProgress() = default;
    explicit ClaudeProgress(QString project) : m_project(std::move(project)) {}

    void report(const QJsonObject& frame, TurnSink& sink);
    /// The tool's error is then a denial.
    void noteDenied(const QString& toolUse) { m_deniedTools.insert(toolUse); }
    bool sawSignOut() const { return m_signedOut; }

private:
    void reportDelta(const QJsonValue& delta, TurnSink& sink);
    void reportAssistant(const QJsonObject& frame, TurnSink& sink);
    void reportToolResults(const QJsonObject& frame, TurnSink& sink);
    void reportSystem(const QJsonObject& frame, TurnSink& sink);
    void countTokens(const QJsonObject& result, TurnSink& sink) const;

    QString m_project;
    QString m_model;
    qint64 m_context = 0;
    QSet<QString> m_deniedTools;
    bool m_blockWasStreamed = false;
    bool m_signedOut = false;
};

} // namespace cere
