//! Each of our facts beside the SDK's.

use crate::sdk::*;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::iop::{cdvd, fileio, loadfile};
use ps2cheat_abi::pad::{self, Buttons};
use ps2cheat_abi::sif::{self, command, flag, register};

macro_rules! same_values {
    ($($ours:expr => $theirs:expr,)*) => {
        $(const _: () = assert!($ours as i32 == $theirs as i32, stringify!($ours));)*
    };
}

/// Our structure has the SDK's size, less any padding at its end, and its fields' offsets.
macro_rules! same_layouts {
    ($($ours:ty => $theirs:ty { $($($field:ident).+ => $their_field:ident),* })*) => {$(
        const _: () = {
            let padded = size_of::<$ours>().next_multiple_of(align_of::<$theirs>());
            assert!(padded == size_of::<$theirs>(), stringify!($ours));
            $(assert!(offset_of!($ours, $($field).+) == offset_of!($theirs, $their_field));)*
        };
    )*};
}

same_values! {
    Syscall::ResetEe => __NR_ResetEE,
    Syscall::SetGsCrt => __NR_SetGsCrt,
    Syscall::LoadExecPs2 => __NR__LoadExecPS2,
    Syscall::ExecPs2 => __NR__ExecPS2,
    Syscall::AddIntcHandler => __NR_AddIntcHandler,
    Syscall::EnableIntc => __NR__EnableIntc,
    Syscall::DisableIntc => __NR__DisableIntc,
    Syscall::InterruptEnableIntc => __NR__iEnableIntc,
    Syscall::InterruptDisableIntc => __NR__iDisableIntc,
    Syscall::SetAlarm => __NR__SetAlarm,
    Syscall::ReleaseAlarm => __NR__ReleaseAlarm,
    Syscall::InterruptSetAlarm => __NR__iSetAlarm,
    Syscall::InterruptReleaseAlarm => __NR__iReleaseAlarm,
    Syscall::CreateThread => __NR_CreateThread,
    Syscall::StartThread => __NR_StartThread,
    Syscall::ChangeThreadPriority => __NR_ChangeThreadPriority,
    Syscall::SleepThread => __NR_SleepThread,
    Syscall::InterruptWakeupThread => __NR__iWakeupThread,
    Syscall::SetupThread => __NR_SetupThread,
    Syscall::FlushCache => __NR_FlushCache,
    Syscall::InterruptFlushCache => __NR_iFlushCache,
    Syscall::SifStopDma => __NR_SifStopDma,
    Syscall::GsPutImr => __NR_GsPutIMR,
    Syscall::SetSyscall => __NR_SetSyscall,
    Syscall::SifDmaStat => __NR_SifDmaStat,
    Syscall::SifSetDma => __NR_SifSetDma,
    Syscall::SifSetDChain => __NR_SifSetDChain,
    Syscall::InterruptSifSetDChain => __NR_iSifSetDChain,
    Syscall::SifSetReg => __NR_SifSetReg,
    Syscall::SifGetReg => __NR_SifGetReg,
    register::IOP_BUFFER => SIF_REG_SUBADDR,
    register::IOP_FLAGS => SIF_REG_SMFLAG,
    register::KEPT_IOP_BUFFER => SIF_SYSREG_SUBADDR,
    register::RPC_READY => SIF_SYSREG_RPCINIT,
    flag::SIF_READY => SIF_STAT_SIFINIT,
    flag::COMMANDS_READY => SIF_STAT_CMDINIT,
    flag::BOOTED => SIF_STAT_BOOTEND,
    command::CHANGE_ADDRESS => SIF_CMD_CHANGE_SADDR,
    command::SET_REGISTER => SIF_CMD_SET_SREG,
    command::INIT => SIF_CMD_INIT_CMD,
    command::RESET => SIF_CMD_RESET_CMD,
    command::REPLY => SIF_CMD_RPC_END,
    command::BIND => SIF_CMD_RPC_BIND,
    command::CALL => SIF_CMD_RPC_CALL,
    command::FETCH => SIF_CMD_RPC_RDATA,
    sif::PACKET_ATTRIBUTES => SIF_DMA_ERT | SIF_DMA_INT_O,
    loadfile::LOAD_MODULE => LF_F_MOD_LOAD,
    loadfile::LOAD_ELF => LF_F_ELF_LOAD,
    fileio::OPEN => FIO_F_OPEN,
    fileio::CLOSE => FIO_F_CLOSE,
    fileio::READ => FIO_F_READ,
    fileio::SEEK => FIO_F_LSEEK,
    fileio::WRITE => FIO_F_WRITE,
    fileio::MAKE_FOLDER => FIO_F_MKDIR,
    fileio::REMOVE => FIO_F_REMOVE,
    fileio::REMOVE_FOLDER => FIO_F_RMDIR,
    fileio::OPEN_FOLDER => FIO_F_DOPEN,
    fileio::CLOSE_FOLDER => FIO_F_DCLOSE,
    fileio::READ_FOLDER => FIO_F_DREAD,
    fileio::READ_ONLY => FIO_O_RDONLY,
    fileio::REPLACE => FIO_O_WRONLY | FIO_O_CREAT | FIO_O_TRUNC,
    fileio::FROM_START => FIO_SEEK_SET,
    fileio::FROM_END => FIO_SEEK_END,
    fileio::error::NO_SUCH_FILE => ENOENT,
    fileio::error::NO_CARD => ENXIO,
    fileio::error::NO_SUCH_DEVICE => ENODEV,
    fileio::error::NO_SPACE => ENOSPC,
    fileio::error::UNFORMATTED => EFORMAT,
    cdvd::INIT_WITHOUT_WAITING => SCECdINoD,
    cdvd::NOT_READY => SCECdNotReady,
    cdvd::NO_DISC => SCECdNODISC,
    *cdvd::DETECTING.start() => SCECdDETCT,
    *cdvd::DETECTING.end() => SCECdDETCTDVDD,
    *cdvd::PS1_DISC.start() => SCECdPSCD,
    *cdvd::PS1_DISC.end() => SCECdPSCDDA,
    *cdvd::PS2_DISC.start() => SCECdPS2CD,
    *cdvd::PS2_DISC.end() => SCECdPS2DVD,
    pad::state::DISCONNECTED => PAD_STATE_DISCONN,
    pad::state::PLAIN => PAD_STATE_FINDCTP1,
    pad::state::BUSY => PAD_STATE_EXECCMD,
    pad::state::STABLE => PAD_STATE_STABLE,
    pad::ANALOG_MODE => PAD_MMODE_DUALSHOCK,
    pad::LOCKED => PAD_MMODE_LOCK,
    pad::DIGITAL_ID => PAD_TYPE_DIGITAL,
    pad::REQUEST_BUSY => PAD_RSTAT_BUSY,
    Buttons::SELECT.bits() => PAD_SELECT,
    Buttons::L3.bits() => PAD_L3,
    Buttons::R3.bits() => PAD_R3,
    Buttons::START.bits() => PAD_START,
    Buttons::UP.bits() => PAD_UP,
    Buttons::RIGHT.bits() => PAD_RIGHT,
    Buttons::DOWN.bits() => PAD_DOWN,
    Buttons::LEFT.bits() => PAD_LEFT,
    Buttons::L2.bits() => PAD_L2,
    Buttons::R2.bits() => PAD_R2,
    Buttons::L1.bits() => PAD_L1,
    Buttons::R1.bits() => PAD_R1,
    Buttons::TRIANGLE.bits() => PAD_TRIANGLE,
    Buttons::CIRCLE.bits() => PAD_CIRCLE,
    Buttons::CROSS.bits() => PAD_CROSS,
    Buttons::SQUARE.bits() => PAD_SQUARE,
}

same_layouts! {
    sif::Transfer => SifDmaTransfer_t {
        source => src, destination => dest, size => size, attributes => attr
    }
    sif::PacketHeader => SifCmdHeader_t { payload_destination => dest, command => cid, option => opt }
    sif::Reset => SifCmdResetData_t { argument_length => arglen, mode => mode, argument => arg }
    sif::Bind => SifRpcBindPkt_t {
        rpc.record => rec_id, rpc.packet => pkt_addr, rpc.sequence => rpc_id, rpc.client => cd,
        service => sid
    }
    sif::Call => SifRpcCallPkt_t {
        function => rpc_number, send_size => send_size, reply_buffer => recvbuf,
        reply_size => recv_size, wants_reply => rmode, server => sd
    }
    sif::Reply => SifRpcRendPkt_t {
        rpc.client => cd, answers => cid, server => sd, server_buffer => buf, client_buffer => cbuf
    }
    loadfile::LoadRequest => _lf_module_load_arg { path => path, arguments => args }
    loadfile::LoadRequest => _lf_elf_load_arg { path => path, arguments => secname }
    fileio::OpenRequest => _fio_open_arg { flags => mode, path => name }
    fileio::ReadRequest => _fio_read_arg {
        descriptor => fd, buffer => ptr, size => size, edges => read_data
    }
    fileio::Write => _fio_write_arg {
        descriptor => fd, buffer => ptr, size => size, head_size => mis, head => aligned
    }
    fileio::DirectoryRecord => io_dirent_t { mode => stat, name => name, private => privdata }
    sif::Fetch => SifRpcOtherDataPkt_t {
        rpc.client => recvbuf, source => src, destination => dest, size => size
    }
    fileio::Edges => _fio_read_data { sizes => size1, destinations => dest1, bytes => buf1 }
}
