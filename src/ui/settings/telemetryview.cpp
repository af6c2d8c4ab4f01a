#include "ui/settings/telemetryview.h"

#include "protocol/telemetrysettings.h"

namespace cere::ui {

TelemetryView::TelemetryView(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    connect(&link, &BrokerLink::synchronised, this, &TelemetryView::refresh);
    link.client().on(protocol::telemetryChanged, this, std::bind_front(&TelemetryView::show, this));
    refresh();
}

void TelemetryView::clear() {
    m_link.client().call(protocol::clearTelemetry);
}

void TelemetryView::refresh() {
    m_link.client().call(protocol::telemetryStatus, {}, this,
                         [this](const auto& status) { show(status.value_or(m_status)); });
}

void TelemetryView::show(const protocol::TelemetryStatus& status) {
    m_status = status;
    m_link.client().call(protocol::telemetryReport, {}, this, [this](const auto& report) {
        m_preview = report ? report->text : QString{};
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

void mountTelemetry(Extensions& extensions, BrokerLink& link) {
    extensions.addSettingsCard({.category = u"Workspace telemetry"_s,
                                .section = u"Collection"_s,
                                .label = TelemetryView::tr("Telemetry status"),
                                .keywords = TelemetryView::tr("pause resume clear preview"),
                                .replaces = {QLatin1StringView{settings::telemetryPaused.spec.key}},
                                .part = {u"Cere/Settings/TelemetryStatus"_s, [&link](QObject* owner) {
                                             return new TelemetryView{link, owner};
                                         }}});
}

} // namespace cere::ui
