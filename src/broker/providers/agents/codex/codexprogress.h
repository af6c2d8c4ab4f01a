#pragma once

#include "broker/providers/turnsink.h"

#include <QSet>

namespace cere {

/// Reports one turn's notifications: those of its own thread as the reply, and the rest as subagents.
class CodexProgress {
public:
    CodexProgress() = default;
    CodexProgress(QString thread, QString project)
        : m_thread(std::move(thread)), m_project(std::move(project)) {}

    void report(const QString& method, const QJsonObject& params, TurnSink& sink);
    /// Whether a subagent or a command is still running.
    bool hasWorkLeft() const;

private:
    /// A subagent's first events can come before the item that names it.
    struct Child {
        QString task;
        QString lastWords;
        bool running = true;
    };

    void reportOwn(const QString& method, const QJsonObject& params, TurnSink& sink);
    void reportChild(const QString& thread, const QString& method, const QJsonObject& params, TurnSink& sink);
    void nameChildren(const QJsonObject& item, TurnSink& sink);
    void completeItem(const QJsonObject& item, TurnSink& sink);
    void countTokens(const QString& thread, const QJsonValue& usage, TurnSink& sink);

    QString m_thread;
    QString m_project;
    QSet<QString> m_streamedItems;
    QHash<QString, QString> m_commands; ///< Those that are running, by item.
    QHash<QString, Child> m_children;
    QHash<QString, qint64> m_countedTokens; ///< By thread, since a count can be sent twice.
    bool m_begun = false;                   ///< Before that, a resumed thread repeats its last count.
};

} // namespace cere
