#include "ui/surfaces/layershell/layershell.h"

namespace cere::ui {

std::unique_ptr<Surfaces> makeLayerShellSurfaces() {
    return nullptr;
}

} // namespace cere::ui
