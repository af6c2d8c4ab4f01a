#pragma once

#include "ui/surfaces/surfaces.h"

#include <QRasterWindow>

namespace cere::ui {

/// A line at the top of the screen, above everything, for what must be seen whichever windows are open.
/// It has a window only while it has text.
class Pill : public QObject {
public:
    /// Pills of different `row`s do not overlap.
    Pill(Surfaces& surfaces, int row, std::function<void()> clicked, QObject* parent);
    ~Pill() override;
    Q_DISABLE_COPY_MOVE(Pill)

    void setText(const QString& text);

private:
    class Window;

    void remake();

    Surfaces& m_surfaces;
    int m_row;
    std::function<void()> m_clicked;
    QString m_text;
    std::unique_ptr<Window> m_window;
};

} // namespace cere::ui
