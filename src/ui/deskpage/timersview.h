#pragma once

#include "protocol/timers.h"
#include "ui/deskpage/cardview.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

class TimersView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(cere::ui::RowModel* timers READ timers CONSTANT)
public:
    explicit TimersView(BrokerLink& link);

    RowModel* timers() { return &m_rows; }

    void refresh() override;
    /// The clocks run only while they can be seen.
    void setShown(bool shown);
    /// `length` is as typed. Gives whether it could be read.
    Q_INVOKABLE bool start(const QString& length, const QString& label);
    Q_INVOKABLE void adjust(const QString& id, bool paused, bool repeats);
    Q_INVOKABLE void cancel(const QString& id);

private:
    void publish() override;
    bool hasRows() const override { return m_rows.rowCount() > 0; }

    QList<protocol::Timer> m_timers;
    RowModel m_rows{{"timerId", "label", "remaining", "finished", "paused", "repeats"}, this};
    QTimer m_tick;
    bool m_shown = false;
};

} // namespace cere::ui
