#include "ui/settings/telemetryview.h"

#include "protocol/telemetrysettings.h"

namespace cere::ui {

TelemetryView::TelemetryView(BrokerLink& link) : m_link(link) {
    connect(&link, &BrokerLink::synchronised, this, &TelemetryView::refresh);
    link.client().on(protocol::telemetryChanged, this, std::bind_front(&TelemetryView::show, this));
}

void TelemetryView::open() {
    ++m_viewers;
    refresh();
}

void TelemetryView::close() {
    if (--m_viewers == 0)
        m_preview.clear();
}

void TelemetryView::clear() {
    m_link.client().call(protocol::clearTelemetry);
}

void TelemetryView::refresh() {
    if (m_viewers > 0)
        m_link.client().call(protocol::telemetryStatus, {}, this,
                             [this](const auto& status) { show(status.value_or(m_status)); });
}

void TelemetryView::show(const protocol::TelemetryStatus& status) {
    m_status = status;
    if (m_viewers > 0)
        m_link.client().call(protocol::telemetryReport, {}, this, [this](const auto& report) {
            m_preview = report && m_viewers > 0 ? report->text : QString{};
            emit changed();
        });
}

QString TelemetryView::summary() const {
    return tr("Shells: %1 · Events: %2 · Dropped: %3 · Folders: %4")
        .arg(m_status.shells)
        .arg(m_status.received)
        .arg(m_status.dropped)
        .arg(m_status.watches);
}

void TelemetryView::setPaused(bool paused) {
    m_link.client().call(protocol::setSetting,
                         {.key = QLatin1StringView{settings::telemetryPaused.spec.key}, .value = paused});
}

} // namespace cere::ui
