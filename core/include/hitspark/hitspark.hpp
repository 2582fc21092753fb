// The whole C++ API.
#pragma once

#include "hitspark/camera.hpp"
#include "hitspark/flipbook.hpp"
#include "hitspark/runtime.hpp"
#include "hitspark/scatter.hpp"
#include "hitspark/spatial_index.hpp"
#include "hitspark/text.hpp"
#include "hitspark/world.hpp"
