#pragma once

#include "ui/avatars/avatarchoice.h"
#include "ui/companion/figure.h"

#include <QQuickPaintedItem>

namespace cere::ui {

/// The avatar that is being tried, moving as it would on the desktop.
class AvatarPreview : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(cere::ui::AvatarChoice* choice READ choice WRITE setChoice NOTIFY choiceChanged)
public:
    explicit AvatarPreview(QQuickItem* parent = nullptr);

    AvatarChoice* choice() const { return m_choice; }
    void setChoice(AvatarChoice* choice);
    void paint(QPainter* painter) override;

signals:
    void choiceChanged();

private:
    void mousePressEvent(QMouseEvent* event) override;
    void remake();
    void fit();

    QPointer<AvatarChoice> m_choice;
    std::shared_ptr<Puppet> m_puppet; ///< Outlives the figure that draws it.
    std::unique_ptr<Figure> m_figure;
};

} // namespace cere::ui
