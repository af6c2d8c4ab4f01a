#pragma once

#include "protocol/checkouts.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// One step of the open conversation: its files, the chosen one's diff, and its undo.
class ChangesView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(cere::ui::RowModel* files READ files CONSTANT)
    /// Those of the chosen file's diff, each with its mark in front.
    Q_PROPERTY(QStringList lines MEMBER m_lines NOTIFY diffChanged)
    Q_PROPERTY(QString path MEMBER m_path NOTIFY diffChanged)
    Q_PROPERTY(QString heading READ heading NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(QString undoLabel READ undoLabel NOTIFY changed)
    /// What the undo would do. Empty until the user has asked for it.
    Q_PROPERTY(QString preview READ preview NOTIFY changed)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY changed)
    Q_PROPERTY(bool hasEarlier READ hasEarlier NOTIFY changed)
    Q_PROPERTY(bool hasLater READ hasLater NOTIFY changed)
public:
    ChangesView(BrokerLink& link, ChatSession& chat, QObject* parent);

    RowModel* files() { return &m_files; }
    QString heading() const;
    QString problem() const;
    QString undoLabel() const { return m_changes.undoes == 0 ? tr("Undo this turn") : tr("Take this back"); }
    QString preview() const;
    bool canUndo() const { return m_changes.obstacle.isEmpty() && restorable() > 0; }
    bool hasEarlier() const { return m_changes.steps.indexOf(m_changes.step) > 0; }
    bool hasLater() const { return m_changes.step != 0 && m_changes.step != m_changes.steps.last(); }

    Q_INVOKABLE void choose(const QString& path);
    Q_INVOKABLE void move(int steps);
    /// Looks at the files anew, so that the preview is of now.
    Q_INVOKABLE void offerUndo(bool offered);
    Q_INVOKABLE void undo();

signals:
    void changed();
    void diffChanged();

private:
    void load(std::optional<qint64> step, bool previews = false);
    void show(const Result<protocol::Changes>& changes, bool previews);
    qsizetype restorable() const;

    BrokerLink& m_link;
    const ChatSession& m_chat;
    RowModel m_files;
    protocol::Changes m_changes;
    QString m_conversation;
    QStringList m_lines;
    QString m_path;
    QString m_failure;
    bool m_busy = false;
    bool m_previews = false;
};

} // namespace cere::ui
