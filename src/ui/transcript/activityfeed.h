#pragma once

#include "ui/link/rowmodel.h"
#include "ui/transcript/messagewindow.h"

namespace cere::ui {

/// The tools and subagents of the loaded messages, for the Activity panel.
class ActivityFeed : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(bool open MEMBER m_open NOTIFY openChanged)
    /// Empty while the panel is closed.
    Q_PROPERTY(cere::ui::RowModel* steps READ steps CONSTANT)
    Q_PROPERTY(int count MEMBER m_count NOTIFY changed)
    /// How many are running, in words. Empty if none is.
    Q_PROPERTY(QString running MEMBER m_running NOTIFY changed)
public:
    explicit ActivityFeed(const MessageWindow& window);

    RowModel* steps() { return &m_steps; }

    Q_INVOKABLE void toggle(qint64 message);
    /// Opens the panel at a step, unfolded.
    Q_INVOKABLE void reveal(qint64 message);

signals:
    void openChanged();
    void changed();
    void revealed(int row);

private:
    void rebuild();

    const MessageWindow& m_window;
    RowModel m_steps;
    QSet<qint64> m_unfolded;
    QString m_running;
    int m_count = 0;
    bool m_open = false;
};

} // namespace cere::ui
