#include "ui/waitingcount.h"

#include "protocol/overview.h"
#include "ui/controls/theme.h"

#include <QPainter>

namespace cere::ui {

WaitingCount::WaitingCount(BrokerLink& link, const ApprovalStore& approvals) : m_approvals(approvals) {
    const auto count = [this](const protocol::Tally& tally) {
        if (std::exchange(m_ownPrompts, tally.ownPrompts) != tally.ownPrompts)
            emit changed();
    };
    connect(&approvals, &ApprovalStore::changed, this, &WaitingCount::changed);
    link.client().on(protocol::overviewChanged, this, count);
    connect(&link.client(), &rpc::Client::disconnected, this, [count] { count({}); });
    connect(&link, &BrokerLink::synchronised, this, [this, &link, count] {
        link.client().call(protocol::getOverview, {}, this,
                           [count](const Result<protocol::Overview>& overview) {
                               count(overview ? overview->tally : protocol::Tally{});
                           });
    });
}

QImage WaitingCount::badged(QImage icon) const {
    if (value() == 0)
        return icon;
    const auto& theme = Theme::instance();
    const int size = icon.width() * 5 / 8;
    const QRect disc{icon.width() - size, icon.height() - size, size, size};
    auto font = theme.strongFont;
    font.setPixelSize(size * 3 / 4);
    QPainter painter{&icon};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.warning);
    painter.drawEllipse(disc);
    painter.setPen(theme.background);
    painter.setFont(font);
    painter.drawText(disc, Qt::AlignCenter, value() > 9 ? u"9+"_s : QString::number(value()));
    painter.end();
    return icon;
}

} // namespace cere::ui
