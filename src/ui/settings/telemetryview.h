#pragma once

#include "protocol/telemetry.h"
#include "ui/link/brokerlink.h"
#include "ui/link/extensions.h"

namespace cere::ui {

/// Workspace telemetry's live state, and what a model would get, for the Settings page.
class TelemetryView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its card")
    Q_PROPERTY(bool enabled READ isEnabled NOTIFY changed)
    Q_PROPERTY(bool paused READ isPaused NOTIFY changed)
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(bool heardFromShell READ hasHeardFromShell NOTIFY changed)
    Q_PROPERTY(QString preview MEMBER m_preview NOTIFY changed)
public:
    TelemetryView(BrokerLink& link, QObject* parent);

    bool isEnabled() const { return m_status.enabled; }
    bool isPaused() const { return m_status.paused; }
    bool hasHeardFromShell() const { return m_status.received > 0; }
    QString summary() const;
    QString problem() const { return m_status.problems.join(u'\n'); }

    Q_INVOKABLE void setPaused(bool paused);
    Q_INVOKABLE void clear();

signals:
    void changed();

private:
    void refresh();
    void show(const protocol::TelemetryStatus& status);

    BrokerLink& m_link;
    protocol::TelemetryStatus m_status;
    QString m_preview;
};

void mountTelemetry(Extensions& extensions, BrokerLink& link);

} // namespace cere::ui
