#include "ui/deskpage/deskview.h"

namespace cere::ui {

DeskView::DeskView(BrokerLink& link, QObject* parent)
    : QObject(parent),
      m_link(link),
      m_all{{u"applications"_s, &m_applications},
            {u"windows"_s, &m_windows},
            {u"timers"_s, &m_timers},
            {u"scripts"_s, &m_scripts},
            {u"files"_s, &m_files},
            {u"files"_s, &m_capture},
            {u"sound"_s, &m_media},
            {u"sound"_s, &m_volume}} {
    for (const auto& card : std::as_const(m_all)) {
        card.view->setParent(this);
        connect(card.view, &CardView::changed, this, &DeskView::chooseCards);
    }
    chooseCards();
    connect(&link, &BrokerLink::synchronised, this, [this] {
        if (!m_pages.isEmpty())
            open();
    });
    link.client().on(protocol::deskChanged, this, [this](const protocol::DeskChange& change) {
        using protocol::DeskPart;
        if (m_pages.isEmpty())
            return;
        if (change.part == DeskPart::Windows)
            m_windows.refresh();
        else if (change.part == DeskPart::Volume)
            m_volume.refresh();
        else
            m_media.refresh();
    });
}

void DeskView::setShown(QObject* page, bool shown) {
    const bool wasOpen = !m_pages.isEmpty();
    if (shown)
        m_pages.insert(page);
    else
        m_pages.remove(page);
    if (wasOpen == !m_pages.isEmpty())
        return;
    m_timers.setShown(shown);
    if (shown)
        open();
    else
        m_link.client().call(protocol::watchDesk, {.watching = false});
}

void DeskView::open() {
    for (const auto& card : std::as_const(m_all))
        card.view->refresh();
    m_link.client().call(protocol::watchDesk);
    m_link.client().call(protocol::missingPrograms, {}, this, [this](const auto& programs) {
        if (programs)
            showMissing(*programs);
    });
}

void DeskView::showMissing(const QList<protocol::MissingProgram>& programs) {
    QHash<QString, QString> sentences;
    for (const auto& [program, feature] : programs)
        sentences.insert(program, tr("%1 needs %2, which is not installed.").arg(feature, program));
    m_applications.setMissing(sentences.value(u"gio"_s));
    m_files.setMissing(sentences.value(u"gio"_s));
    m_volume.setMissing(sentences.value(u"pw-dump"_s));
    m_capture.setAbilities(!sentences.contains(u"grim"_s), !sentences.contains(u"satty"_s));
    m_capture.setMissing(sentences.value(u"grim"_s, sentences.value(u"satty"_s)));
}

void DeskView::setQuery(const QString& query) {
    if (std::exchange(m_query, query) == query)
        return;
    for (const auto& card : std::as_const(m_all))
        card.view->setQuery(query);
    chooseCards();
    emit changed();
}

void DeskView::setFilter(const QString& filter) {
    m_filter = filter;
    for (const auto& card : std::as_const(m_all))
        card.view->clearError();
    chooseCards();
    emit changed();
}

void DeskView::chooseCards() {
    for (const auto& card : std::as_const(m_all))
        card.view->setListed((m_filter == "all"_L1 || m_filter == card.group) && card.view->isFound());
    const bool empty = std::ranges::none_of(m_all, &CardView::isListed, &Card::view);
    if (std::exchange(m_empty, empty) != empty)
        emit changed();
}

} // namespace cere::ui
