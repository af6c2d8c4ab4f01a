#include "ui/workspace/navigation.h"

namespace cere::ui {

void Navigation::setPage(const QString& page) {
    if (std::exchange(m_page, page) != page)
        emit pageChanged();
}

} // namespace cere::ui
