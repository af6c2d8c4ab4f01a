#pragma once

#include <QQmlEngine>

namespace cere::ui {

/// A feature's QML component, with the way to its view model. Neither is made until it is shown.
struct Part {
    QString component; ///< Its module's path and its name, such as "Cere/Settings/TelemetryStatus".
    /// Gives the component's `view` property. A view model that is parented to `owner` ends with the item.
    std::function<QObject*(QObject* owner)> view;
};

/// A `Part` in the form that QML can hand to a `Lazy`.
class Mount : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by Extensions")
public:
    Mount(Part part, QObject* parent) : QObject(parent), m_part(std::move(part)) {}

    const Part& part() const { return m_part; }

private:
    Part m_part;
};

} // namespace cere::ui
