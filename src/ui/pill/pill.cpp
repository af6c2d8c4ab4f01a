#include "ui/pill/pill.h"

#include "ui/controls/theme.h"
#include "ui/surfaces/placement.h"

#include <QGuiApplication>
#include <QPainter>
#include <QScreen>

namespace cere::ui {

class Pill::Window : public QRasterWindow {
public:
    explicit Window(std::function<void()> clicked) : m_clicked(std::move(clicked)) {
        auto translucent = format();
        translucent.setAlphaBufferSize(8);
        setFormat(translucent);
        setCursor(Qt::PointingHandCursor);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        const auto& theme = Theme::instance();
        const QRect whole{{}, size()};
        QPainter painter{this};
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        painter.fillRect(whole, Qt::transparent);
        painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.warning);
        painter.drawRoundedRect(whole, height() / 2.0, height() / 2.0);
        painter.setPen(theme.background);
        painter.setFont(theme.captionStrongFont);
        painter.drawText(whole, Qt::AlignCenter, title());
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { m_clicked(); }

    std::function<void()> m_clicked;
};

Pill::Pill(Surfaces& surfaces, int row, std::function<void()> clicked, QObject* parent)
    : QObject(parent), m_surfaces(surfaces), m_row(row), m_clicked(std::move(clicked)) {
    for (const auto changed : {&QGuiApplication::primaryScreenChanged, &QGuiApplication::screenAdded,
                               &QGuiApplication::screenRemoved})
        connect(qGuiApp, changed, this, &Pill::remake, Qt::QueuedConnection);
}

Pill::~Pill() = default;

void Pill::remake() {
    const auto text = m_text;
    setText({});
    setText(text);
}

void Pill::setText(const QString& text) {
    m_text = text;
    const auto* screen = QGuiApplication::primaryScreen();
    if (text.isEmpty() || screen == nullptr || screen->geometry().isEmpty()) {
        if (m_window) {
            m_window->hide();
            m_window.release()->deleteLater(); // Its own click may be what ends it.
        }
        return;
    }
    if (!m_window) {
        m_window = std::make_unique<Window>(m_clicked);
        m_surfaces.adopt(*m_window, Surfaces::Role::Popup);
    }
    const auto& theme = Theme::instance();
    const QSize size{QFontMetrics{theme.captionStrongFont}.horizontalAdvance(text) + (2 * theme.spaceL),
                     theme.spaceXl};
    // Below where a bar would be: Wayland does not say how much of the screen those take.
    const int top = theme.controlHeightLarge + theme.spaceS + (m_row * (size.height() + theme.spaceXs));
    const auto bounds = screen->geometry();
    m_window->setTitle(text);
    m_surfaces.place(*m_window, {{bounds.center().x() - (size.width() / 2), bounds.top() + top}, size});
    m_window->setMask(placement::rounded({{}, size}, size.height() / 2));
    m_window->setVisible(true);
    m_window->update();
}

} // namespace cere::ui
